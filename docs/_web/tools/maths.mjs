// Reads a JSON list of formulas and writes, for each, its HTML or KaTeX's complaint.
import { json } from "node:stream/consumers";
import katex from "katex";

const formulas = /** @type {{tex: string, displayMode: boolean}[]} */ (await json(process.stdin));
const results = formulas.map(({ tex, displayMode }) => {
  try {
    return { html: katex.renderToString(tex, { displayMode, strict: "error" }) };
  } catch (error) {
    return { error: String(error) };
  }
});
process.stdout.write(JSON.stringify(results));
