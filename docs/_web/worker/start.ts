/** In a worker: start Pyodide from files that the page already has. */
import type * as Pyodide from "pyodide";
import type { Files } from "../python/protocol.ts";

export type Options = NonNullable<Parameters<typeof Pyodide.loadPyodide>[0]>;
type Factory = (settings: object) => never;

const imported = (file: Blob): Promise<unknown> => import(URL.createObjectURL(file));

/** `settings` are Emscripten's, and are added to those that Pyodide gives it. */
export async function load(files: Files, options: Options = {}, settings: object = {}) {
  // Pyodide takes its wasm only from an address, and the page has already downloaded it.
  const indexURL = "downloaded:/";
  const ordinaryFetch = fetch;
  self.fetch = (address) =>
    Promise.resolve(new Response(files[(address as URL).toString().split("/").at(-1)!]));
  const { loadPyodide } = (await imported(files["pyodide.mjs"])) as typeof Pyodide;
  const wasmLoader = (await imported(files["pyodide.asm.mjs"])) as { default: Factory };
  const python = await loadPyodide({
    indexURL,
    createPyodideModule: (given) => wasmLoader.default({ ...given, ...settings }),
    stdin: () => null,
    env: { PYTHONHASHSEED: "0" }, // or a set of strings would have another order each time
    ...options,
  });
  self.fetch = ordinaryFetch;
  return python;
}

/** Unpack the wheels, and return the folder that they are then in. */
export async function install(python: Pyodide.PyodideAPI, files: Files) {
  const extractDir = python.runPython("import site; site.getsitepackages()[0]") as string;
  for (const [name, file] of Object.entries(files)) {
    if (name.endsWith(".whl")) {
      python.unpackArchive(await file.arrayBuffer(), "zip", { extractDir });
    }
  }
  return extractDir;
}
