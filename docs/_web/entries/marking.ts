/** The page in which homework is marked. homework/sandbox.py drives it. */
import { verdictOn } from "../answers/verdict.ts";
import type { Files } from "../python/protocol.ts";
import { identity, variantFor } from "../sheet/student.ts";

const MOST_OUTPUT = 40e6; // characters
const COST_OF_A_MESSAGE = 1000;
const KEPT = ["plainness", "result", "failure", "error", "file"];

/** A student's code can post anything at all, so nothing about it is certain. */
type Report = Partial<Record<"kind" | "outcome" | "name" | "text", string>>;

let files: Files;
let worker: Worker | undefined;

function discard() {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = undefined;
}

function startPython(): Promise<true> {
  discard();
  const started = (worker = new Worker(URL.createObjectURL(files["python-worker.js"])));
  return new Promise((ready, fail) => {
    started.onmessage = ({ data }: MessageEvent<Report>) =>
      data.kind === "ready" ? ready(true) : fail(new Error(data.text));
    started.postMessage(files);
  });
}

function perform(request: unknown, seconds: number, most: number) {
  return new Promise<{ ending: string; reports: Report[] }>((resolve) => {
    const reports: Report[] = [];
    let size = 0;
    function end(ending = "crashed") {
      clearTimeout(timer);
      if (worker) worker.onmessage = null;
      if (ending !== "done" && ending !== "failed") discard();
      resolve({ ending, reports });
    }
    const timer = setTimeout(() => end("too slow"), 1000 * seconds);
    if (!worker) return end();
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      try {
        size += COST_OF_A_MESSAGE + JSON.stringify(data).length;
        if (size > most) end("too much");
        else if (data.kind === "end") end(["done", "failed"].find((x) => x === data.outcome));
        else if (KEPT.includes(data.kind!)) reports.push(data);
      } catch {
        end();
      }
    };
    worker.postMessage(request);
  });
}

/** Take the files from the page's input, and have the first Python compile them for the rest. */
async function prepare(types: string[]): Promise<true> {
  const chosen = [...document.querySelector("input")!.files!];
  const contents = await Promise.all(chosen.map((file) => file.arrayBuffer()));
  files = Object.fromEntries(
    chosen.map(({ name }, at) => [name, new Blob([contents[at]], { type: types[at] })]),
  );
  await startPython();
  const code = "from book_runtime.homework.precompiling import send_files; send_files()";
  const { ending, reports } = await perform({ action: "try", code }, 100, Infinity);
  if (ending !== "done") throw new Error(reports.at(-1)?.text);
  files = Object.fromEntries(Object.entries(files).filter(([name]) => !name.endsWith(".whl")));
  for (const { name, text } of reports) {
    const letters = atob(text!);
    const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
    files[name!] = new Blob([bytes]);
  }
  // While one Python lives, Chromium keeps its compiled WebAssembly for the others.
  Object.assign(window, { firstPython: worker });
  worker = undefined;
  return true;
}

const run = async (request: string, seconds: number) =>
  JSON.stringify(await perform(JSON.parse(request), seconds, MOST_OUTPUT));

Object.assign(window, {
  marking: { prepare, startPython, run, discard, identity, variantFor, verdictOn },
});
