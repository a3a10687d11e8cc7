// Reads {css, words} as JSON, and writes the rules whose selectors use only those words.
import { json } from "node:stream/consumers";
import { transform } from "esbuild";
import { PurgeCSS } from "purgecss";

const { css, words } = /** @type {{css: string, words: string[]}} */ (await json(process.stdin));
const [kept] = await new PurgeCSS().purge({
  css: [{ raw: css }],
  content: [{ raw: words.join(" "), extension: "txt" }],
  keyframes: true,
});
const { code } = await transform(kept.css, { loader: "css", minify: true });
process.stdout.write(code);
