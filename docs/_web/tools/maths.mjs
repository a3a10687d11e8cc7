// Reads a JSON list of formulas and writes, for each, its HTML or KaTeX's complaint.
import { json } from "node:stream/consumers";
import katex from "katex";
import speak from "katex/contrib/render-a11y-string";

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
