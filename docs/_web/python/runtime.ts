/** The page's one Python: a worker, and a queue of jobs for it. */
import { download } from "./download.ts";
import type { Files, Folder, FromWorker, Outcome, Report, Request } from "./protocol.ts";

interface Queued {
  request: Request;
  /** Asked when its turn comes, since an earlier job may write a file. */
  folder?: () => Folder;
  listen: (report: Report) => void;
}

const jobs: Queued[] = [];
let files: Files | undefined;
let worker: Worker | undefined;
let phase: "off" | "starting" | "ready" = "off";
let news: Report;

function announce(text: string, progress?: number) {
  news = { kind: "status", text, progress };
  for (const job of jobs) job.listen(news);
}

function endAll(outcome: Outcome, text: string) {
  for (const job of jobs.splice(0)) job.listen({ kind: "end", outcome, text });
}

function shutDown() {
  if (worker) worker.onmessage = null;
  worker?.terminate();
  phase = "off";
}

function breakDown(text: string) {
  shutDown();
  endAll("broken", text);
}

function sendNext() {
  if (jobs.length) worker!.postMessage({ ...jobs[0].request, folder: jobs[0].folder?.() });
}

function receive({ data }: MessageEvent<FromWorker>) {
  if (data.kind === "ready") {
    phase = "ready";
    announce("Waiting for other code to finish…");
    sendNext();
  } else if (data.kind !== "end") {
    jobs[0]?.listen(data);
  } else if (data.outcome === "broken") {
    breakDown(data.text);
  } else {
    const ended = jobs.shift()!;
    sendNext(); // first, since the listener may submit a job, which then sends itself
    ended.listen(data);
  }
}

async function start() {
  phase = "starting";
  announce("Loading Python…");
  try {
    files ??= await download((bytes, total) =>
      announce(`Loading Python (${(total / 1e6).toFixed(1)} MB)…`, bytes / total),
    );
  } catch (error) {
    return breakDown(
      `Python did not load (${(error as Error).message}). Check your connection, and try again.`,
    );
  }
  announce("Starting Python…");
  worker = new Worker(URL.createObjectURL(files["python-worker.js"]), { type: "module" });
  worker.onmessage = receive;
  worker.onerror = () => breakDown("Python has crashed. The next run starts it afresh.");
  worker.postMessage(files);
}

/** Start loading Python ahead of the first job. If that fails, the job tries again and says so. */
export function warmUp() {
  if (phase === "off" && location.protocol !== "file:") void start();
}

export function submit(request: Request, listen: Queued["listen"], folder?: Queued["folder"]) {
  jobs.push({ request, listen, folder });
  if (phase === "off") void start();
  else if (phase === "ready" && jobs.length === 1) sendNext();
  else listen(news);
}

/** End every job. To interrupt Python takes headers that a plain host lacks, so it is replaced. */
export function stop() {
  endAll("stopped", "Stopped.");
  if (phase !== "ready") return;
  shutDown();
  void start();
}
