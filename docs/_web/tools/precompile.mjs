// Reads {wheels, out} as JSON. Installs the wheels in Pyodide, and has precompile.py fill the folder.
import { readFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

const { wheels, out } = /** @type {{wheels: string[], out: string}} */ (await json(process.stdin));
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
const extractDir = String(python.runPython("import site; site.getsitepackages()[0]"));
for (const wheel of wheels) {
  python.unpackArchive(new Uint8Array(await readFile(wheel)), "zip", { extractDir });
}
python.mountNodeFS("/out", out);
python.runPython(await readFile(new URL("precompile.py", import.meta.url), "utf8"));
