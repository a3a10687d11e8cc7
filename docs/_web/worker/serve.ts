/** In a worker: the first message starts Python, and each later message is a job. */
import type { PyodideAPI } from "pyodide";
import { mirrorOf } from "../python/mirror.ts";
import type { FromWorker, Job } from "../python/protocol.ts";

type Perform = (request: string, send: (report: string) => void) => void;

const send = (message: FromWorker) => postMessage(message);

function performer(python: PyodideAPI) {
  // WebKit ends a terminated worker only when it next runs JavaScript. Nothing is ever written
  // to this buffer, but Python calls JavaScript to look at it, even from an endless loop.
  python.setInterruptBuffer(new Uint8Array(1));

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

export function serve(start: (message: never) => Promise<PyodideAPI>) {
  let work: ((job: Job) => Promise<void>) | undefined;

  onmessage = async ({ data }: MessageEvent<unknown>) => {
    try {
      if (work) {
        await work(data as Job);
      } else {
        work = performer(await start(data as never));
        send({ kind: "ready" });
      }
    } catch (error) {
      const text = `Python has crashed (${String(error)}). The next run starts it afresh.`;
      send({ kind: "end", outcome: "broken", text });
    }
  };
}
