/** What an exercise as a whole shows of its parts. */
import { all, make, setData, setText } from "./dom";
import type { Mark } from "./format";
import { progressOf } from "./progress";
import { read, watch, write } from "./storage";

/** Keep the result of a check. The exercise's state follows the latest one. */
export function record(part: HTMLElement, text: string, mark: Mark) {
  part.closest<HTMLElement>(".exercise")!.dataset.state = mark;
  write(part.dataset.work!, { text, mark });
}

export function followParts(exercise: HTMLElement) {
  const parts = all("[data-work]", exercise).map((part) => part.dataset.work!);
  const badge = make("span", { className: "solved-mark" });
  exercise.querySelector(".badge-line")!.append(badge);
  watch(() => {
    const marks = parts.map((name) => read(name)?.mark).filter(Boolean);
    if (!marks.includes(exercise.dataset.state as Mark)) {
      setData(exercise, "state", marks.find((mark) => mark !== "right") ?? marks[0]);
    }
    const progress = progressOf(parts);
    setData(exercise, "progress", progress);
    setText(badge, progress === "solved" ? " ✓ solved" : "");
  });
}

/** An exercise that the page cannot check is ticked off by the student. */
export function followTick(tick: HTMLInputElement) {
  const name = tick.dataset.work!;
  tick.onchange = () => (tick.checked ? record(tick, "", "right") : write(name, undefined));
  watch(() => (tick.checked = read(name)?.mark === "right"));
}
