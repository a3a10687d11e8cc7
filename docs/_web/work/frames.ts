/**
 * Reach the storage of another page. Firefox gives each file on disk its own, so the exercise list
 * opens the chapters in hidden frames and asks them.
 */
import { make } from "./dom.ts";
import type { Changes, Entries } from "./format.ts";
import { getItem } from "./keys.ts";
import { clear, readAll, watch, writeAll } from "./storage.ts";

const FRAME_NAME = "saved-work";
const PATIENCE_MS = { load: 15_000, reply: 5_000 };
export const PROBE = "probe";

export type Question = "read" | "clear" | Changes;
export interface Reply {
  done: boolean;
  entries: Entries;
  /** Tells the asker whether the two pages have one storage. */
  probe: string | null;
}
/** Undefined if the page does not answer. */
export type Store = (question: Question) => Promise<Reply | undefined>;

export function replyTo(question: Question): Reply {
  if (question === "clear") clear();
  const done = typeof question === "string" || writeAll(question);
  return { done, entries: readAll(), probe: getItem(PROBE) };
}

/** Only a file on disk can frame another, so no site can ask. */
export const isAsked = () =>
  location.protocol === "file:" && parent !== window && window.name === FRAME_NAME;

export function answerParent() {
  addEventListener("message", ({ source, data, ports }: MessageEvent<Question>) => {
    if (source === parent) ports[0].postMessage(replyTo(data));
  });
  watch(() => parent.postMessage("changed", "*"));
}

const within = <Result>(ms: number, start: (resolve: (result: Result) => void) => void) =>
  new Promise<Result | undefined>((resolve) => {
    setTimeout(resolve, ms);
    start(resolve);
  });

export function storeOf(src: string, onChange: () => void): Store {
  const frame = make("iframe", { src, name: FRAME_NAME, hidden: true });
  let answers = false;
  const loaded = within<unknown>(PATIENCE_MS.load, (resolve) => {
    addEventListener("message", ({ source }) => {
      if (source !== frame.contentWindow) return;
      answers = true;
      resolve(true);
      onChange();
    });
    frame.onload = () => setTimeout(resolve, PATIENCE_MS.reply);
  });
  document.body.append(frame);
  return async (question) => {
    await loaded;
    if (!answers) return undefined;
    return within<Reply>(PATIENCE_MS.reply, (resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }: MessageEvent<Reply>) => resolve(data);
      frame.contentWindow!.postMessage(question, "*", [port2]);
    });
  };
}
