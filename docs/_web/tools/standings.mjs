// Reads the desk's edits and some places as JSON, and writes how each place stands.
import { json } from "node:stream/consumers";
import { Ledger } from "../desk/ledger.ts";

const { edits, places } =
  /** @type {{edits: import("../desk/ledger.ts").Edit[], places: import("../desk/ledger.ts").Place[]}} */ (
    await json(process.stdin)
  );
const ledger = new Ledger(edits);
process.stdout.write(JSON.stringify(places.map((place) => ledger.standing(place))));
