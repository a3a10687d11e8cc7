// Reads a JSON list of formulas and writes, for each, its HTML or KaTeX's complaint.
import { json } from "node:stream/consumers";
import katex from "katex";
// @ts-expect-error It comes without types.
import inWords from "katex/contrib/render-a11y-string";

/** @param {string} tex */
const speak = (tex) => /** @type {(tex: string) => string} */ (inWords)(tex);
const formulas = /** @type {{tex: string, displayMode: boolean, spoken: boolean}[]} */ (
  await json(process.stdin)
);
const results = formulas.map(({ tex, displayMode, spoken }) => {
  try {
    const html = katex.renderToString(tex, { displayMode, strict: "error" });
    return { html, spoken: spoken ? speak(tex).replaceAll(", ", " ") : undefined };
  } catch (error) {
    return { error: String(error) };
  }
});
process.stdout.write(JSON.stringify(results));
