/** Starts Pyodide from the files in its first message. Each later message is a job. */
import type * as Pyodide from "pyodide";
import { mirrorOf } from "../python/mirror.ts";
import type { Files, FromWorker, Job } from "../python/protocol.ts";

type Perform = (request: string, send: (report: string) => void) => void;

const send = (message: FromWorker) => postMessage(message);
const imported = (file: Blob): Promise<unknown> => import(URL.createObjectURL(file));

async function start(files: Files) {
  // Pyodide takes its wasm only from an address, and the page has already downloaded it.
  const indexURL = "downloaded:/";
  const ordinaryFetch = fetch;
  self.fetch = (address) =>
    Promise.resolve(new Response(files[(address as URL).toString().split("/").at(-1)!]));
  const { loadPyodide } = (await imported(files["pyodide.mjs"])) as typeof Pyodide;
  const wasmLoader = (await imported(files["pyodide.asm.mjs"])) as { default: never };
  const python = await loadPyodide({
    indexURL,
    createPyodideModule: wasmLoader.default,
    stdin: () => null,
    env: { PYTHONHASHSEED: "0" }, // or a set of strings would have another order each time
  });
  self.fetch = ordinaryFetch;
  // WebKit ends a terminated worker only when it next runs JavaScript. Nothing is ever written
  // to this buffer, but Python calls JavaScript to look at it, even from an endless loop.
  python.setInterruptBuffer(new Uint8Array(1));

  const extractDir = python.runPython("import site; site.getsitepackages()[0]") as string;
  for (const [name, file] of Object.entries(files)) {
    if (name.endsWith(".whl")) {
      python.unpackArchive(await file.arrayBuffer(), "zip", { extractDir });
    }
  }
  const perform = python.runPython("from book_runtime.jobs import perform; perform") as Perform;
  const mirror = mirrorOf(python);

  // What the chapter's cells left behind may have come from a file that has since changed.
  let filesChanged = false;
  return async ({ folder, ...request }: Job) => {
    if (folder && (await mirror.bringIn(folder))) filesChanged = true;
    perform(JSON.stringify({ ...request, filesChanged }), (json) => {
      const report = JSON.parse(json) as FromWorker;
      if (folder && report.kind === "end") {
        const changes = [...mirror.changes()];
        filesChanged = changes.length > 0 && request.action !== "run";
        changes.forEach(send);
      }
      send(report);
    });
  };
}

let work: ((job: Job) => Promise<void>) | undefined;

onmessage = async ({ data }: MessageEvent<Files | Job>) => {
  try {
    if (work) {
      await work(data as Job);
    } else {
      work = await start(data as Files);
      send({ kind: "ready" });
    }
  } catch (error) {
    const text = `Python has crashed (${String(error)}). The next run starts it afresh.`;
    send({ kind: "end", outcome: "broken", text });
  }
};
