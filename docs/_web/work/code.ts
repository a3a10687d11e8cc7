/** One piece of code in storage: its text, its mark, and the version that Reset set aside. */
import { partOf, record } from "./exercises.ts";
import { type Entry, type Mark, RESET } from "./format.ts";
import { isWork, markOf, sealOf } from "./marks.ts";
import { read, watch, write } from "./storage.ts";

export type Code = ReturnType<typeof keptCode>;

export function keptCode(controls: HTMLElement, original: string) {
  const part = { ...partOf(controls), original };
  const { name, examples } = part;
  const aside = RESET + name;
  const text = () => read(name)?.text ?? original;

  /** The present code is set aside, unless it is a blank that would push real work out. */
  function replaceWith(entry: Entry | undefined) {
    const present = read(name);
    write(name, entry);
    if (isWork(part, present)) write(aside, present);
    else if (entry) write(aside, undefined);
  }

  return {
    examples,
    text,
    isEdited: () => text() !== original,
    mark: () => markOf(part, read(name)),
    save: (typed: string) => write(name, typed === original ? undefined : { text: typed }),
    record: (mark: Mark) =>
      record(controls, { text: text(), mark, seal: sealOf(text(), examples!) }),
    reset: () => replaceWith(undefined),
    canUndo: () => (read(aside)?.text ?? text()) !== text(),
    undo: () => replaceWith(read(aside)),
    /** Call watcher now, and whenever this code changes, in this tab or another. */
    watch(watcher: () => void) {
      let seen: string | undefined;
      watch(() => {
        const now = JSON.stringify([read(name), read(aside)]);
        if (now === seen) return;
        seen = now;
        watcher();
      });
    },
  };
}
