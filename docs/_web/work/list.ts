/** The exercise list's marks and totals, and the work for which the book has no place. */
import { partNamed, placeOf } from "./catalogue.ts";
import { all, make, role, setData, setText } from "./dom.ts";
import { type Entries, toFile } from "./format.ts";
import { isWork, markOf, progressOf } from "./marks.ts";
import { originOf } from "./merge.ts";
import { watchWhole } from "./whole.ts";

function showRow(cell: HTMLElement, entries: Entries) {
  const parts = cell.dataset.parts!.split(" ").map(partNamed);
  const progress = progressOf(parts, (name) => entries.get(name));
  const isUnchecked = parts.some((part) => {
    const entry = entries.get(part.name);
    return isWork(part, entry) && entry.mark && !markOf(part, entry);
  });
  setData(cell.closest("tr")!, "progress", progress);
  setText(
    cell,
    progress === "solved" ? "✓ solved" : isUnchecked ? "not yet checked" : (progress ?? ""),
  );
  return progress;
}

export function showProgress() {
  const cells = all("[data-parts]");
  setText(role("total"), "Reading your work…");
  watchWhole(({ entries, unreached }) => {
    const solved = cells.filter((cell) => showRow(cell, entries) === "solved").length;
    setText(role("total"), `You have solved ${solved} of ${cells.length}.`);
    Object.assign(role("meter"), { max: cells.length, value: solved });
    setText(
      role("unreached"),
      unreached.length ? `The work in these pages could not be read: ${unreached.join(", ")}.` : "",
    );
  });
}

export function showOrphans() {
  let shown = "";
  watchWhole(({ entries }) => {
    const orphans = [...entries].filter(
      ([name, entry]) => !placeOf(name) && !originOf(name) && isWork({ name }, entry),
    );
    // Drawing them again would drop what the student is selecting to copy.
    const now = toFile(new Map(orphans));
    if (now === shown) return;
    shown = now;
    const fold = make("details", { open: true });
    fold.append(
      make("summary", {
        textContent: `Work that has no place in this edition (${orphans.length})`,
      }),
      make("p", { textContent: "It is kept and exported with the rest. Copy whatever you need." }),
    );
    for (const [name, { text }] of orphans) {
      fold.append(make("p", { className: "orphan-name", textContent: name }));
      if (text) fold.append(make("pre", { textContent: text, tabIndex: 0 }));
    }
    role("orphans").replaceChildren(...(orphans.length ? [fold] : []));
  });
}
