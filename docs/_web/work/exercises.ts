/** What an exercise as a whole shows of its parts. */
import type { Key } from "../answers/verdict.ts";
import { all, make, setData, setText } from "./dom.ts";
import type { Entry, Mark } from "./format.ts";
import { markOf, type Part, progressOf } from "./marks.ts";
import { read, watch, write } from "./storage.ts";

/** Keep the result of a check. The exercise's state follows the latest one. */
export function record(part: HTMLElement, entry: Entry & { mark: Mark }) {
  part.closest<HTMLElement>(".exercise")!.dataset.state = entry.mark;
  write(part.dataset.work!, entry);
}

export function partOf(element: HTMLElement): Part {
  const { work, key } = element.dataset;
  const starter = element.closest<HTMLElement>(".starter");
  return {
    name: work!,
    key: key ? (JSON.parse(key) as Key) : undefined,
    examples: starter?.dataset.examples,
    original: starter?.querySelector("pre")!.textContent,
  };
}

export function followParts(exercise: HTMLElement) {
  const parts = all("[data-work]:not(.scratch *)", exercise).map(partOf);
  const badge = make("span", { className: "solved-mark" });
  exercise.querySelector(".badge-line")!.append(badge);
  watch(() => {
    const marks = parts.map((part) => markOf(part, read(part.name))).filter(Boolean);
    if (!("practice" in exercise.dataset) && !marks.includes(exercise.dataset.state as Mark)) {
      setData(exercise, "state", marks.find((mark) => mark !== "right") ?? marks[0]);
    }
    const progress = progressOf(parts, read);
    setData(exercise, "progress", progress);
    setText(badge, progress === "solved" ? " ✓ solved" : "");
  });
}

/** An exercise that the page cannot check is ticked off by the student. */
export function followTick(tick: HTMLInputElement) {
  const name = tick.dataset.work!;
  tick.onchange = () =>
    tick.checked ? record(tick, { text: "", mark: "right" }) : write(name, undefined);
  watch(() => (tick.checked = read(name)?.mark === "right"));
}
