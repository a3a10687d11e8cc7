// Reads [name, calls] as JSON, and writes what that function of the pages' returns for each call.
import { json } from "node:stream/consumers";
import { verdictOn } from "../answers/verdict.ts";
import { identity, variantFor } from "../sheet/student.ts";

const functions = { identity, variantFor, verdictOn };
const [name, calls] = /** @type {[keyof typeof functions, never[][]]} */ (
  await json(process.stdin)
);
/** @type {(...args: never[]) => unknown} */
const called = functions[name];
process.stdout.write(JSON.stringify(calls.map((args) => called(...args))));
