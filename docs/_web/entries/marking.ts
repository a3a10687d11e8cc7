/** The page in which homework is marked. homework/sandbox.py drives it. */
import type { Files } from "../python/protocol.ts";
import type { Image } from "../worker/image.ts";

const MOST_OUTPUT = 40e6; // characters
const COST_OF_A_MESSAGE = 1000;
const KEPT = ["calling", "result", "failure", "error"];

/** A student's code can post anything at all, so nothing about it is certain. */
type Report = Partial<Record<"kind" | "outcome" | "text", string>>;

let image: Image;
let script: string;
let worker: Worker | undefined;

function discard() {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = undefined;
}

function startPython(): Promise<true> {
  discard();
  const started = (worker = new Worker(script));
  return new Promise((ready, fail) => {
    started.onmessage = ({ data }: MessageEvent<Report>) =>
      data.kind === "ready" ? ready(true) : fail(new Error(data.text));
    const pages = image.pages.slice(); // its own, so that no code can change them for the next
    started.postMessage({ ...image, pages }, [pages.buffer]);
  });
}

/** The reports gather as they come. */
function perform(request: unknown) {
  const reports: Report[] = [];
  const ended = new Promise<string>((resolve) => {
    let size = 0;
    function end(ending = "crashed") {
      if (worker) worker.onmessage = null;
      if (ending !== "done" && ending !== "failed") discard();
      resolve(ending);
    }
    if (!worker) return end();
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      try {
        size += COST_OF_A_MESSAGE + JSON.stringify(data).length;
        if (size > MOST_OUTPUT) end("too much");
        else if (data.kind === "end") end(["done", "failed"].find((x) => x === data.outcome));
        else if (KEPT.includes(data.kind!)) reports.push(data);
      } catch {
        end();
      }
    };
    worker.postMessage(request);
  });
  return { ended, reports };
}

/** Take Python's files from the page's input, and make the image from which each Python starts. */
async function prepare(types: string[]): Promise<true> {
  const chosen = [...document.querySelector("input")!.files!];
  const contents = await Promise.all(chosen.map((file) => file.arrayBuffer()));
  const files: Files = Object.fromEntries(
    chosen.map(({ name }, at) => [name, new Blob([contents[at]], { type: types[at] })]),
  );
  const maker = new Worker(URL.createObjectURL(files["image-worker.js"]));
  image = await new Promise((made, fail) => {
    maker.onmessage = ({ data }: MessageEvent<Image | string>) =>
      typeof data === "string" ? fail(new Error(data)) : made(data);
    maker.postMessage(files);
  });
  maker.terminate();
  script = URL.createObjectURL(files["marking-worker.js"]);
  return true;
}

let running: ReturnType<typeof perform>;

function begin(request: string): true {
  running = perform(JSON.parse(request));
  return true;
}

/** Code that is too slow so far is left running, since it may be given more time. */
async function wait(seconds: number) {
  const late = new Promise((done) => setTimeout(done, 1000 * seconds, "too slow"));
  return JSON.stringify({
    ending: await Promise.race([running.ended, late]),
    reports: running.reports,
  });
}

Object.assign(window, { marking: { prepare, startPython, begin, wait, discard } });
