// Bundles each file of entries/ into the site. Reads {outdir, palette} as JSON.
import { json } from "node:stream/consumers";
import { build } from "esbuild";

const { outdir, palette } = /** @type {{outdir: string, palette: Record<string, string>}} */ (
  await json(process.stdin)
);
const colours = Object.entries(palette).map(([idea, colour]) => `--${idea}:${colour}`);

await build({
  entryPoints: ["entries/*"],
  outdir,
  bundle: true,
  minify: true,
  format: "iife", // a page opened from disk may not load modules
  target: ["chrome120", "firefox128", "safari17.4"], // see "Browsers" in reference/building.md
  define: { PALETTE: JSON.stringify(palette) },
  banner: { css: `:root{${colours.join(";")}}` },
  loader: { ".woff2": "file" },
  external: ["*.woff", "*.ttf"], // KaTeX's fallbacks, which no current browser asks for
  assetNames: "fonts/[name]",
  logLevel: "warning",
});
