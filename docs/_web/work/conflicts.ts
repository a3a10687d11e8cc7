/** Two versions of each piece of work, side by side, and the student's choice between them. */
import { partNamed, placeOf, wordsOf } from "./catalogue.ts";
import { button, make } from "./dom.ts";
import type { Entry } from "./format.ts";
import { markOf } from "./marks.ts";
import type { Conflict } from "./merge.ts";

function version(name: string, whose: string, entry: Entry, checked: boolean) {
  const input = make("input", { type: "radio", name, checked });
  const mark = markOf(partNamed(name), entry);
  const label = make("label", {});
  label.append(input, whose, mark === "right" ? " (✓ right)" : mark ? " (✗ not right)" : "");
  const box = make("div", {});
  box.append(label, make("pre", { textContent: wordsOf(name, entry), tabIndex: 0 }));
  return { box, input };
}

export function compare(conflicts: Conflict[]) {
  const rows = conflicts.map((conflict) => {
    const { name } = conflict;
    const mine = version(name, "This browser’s", conflict.mine, true);
    const theirs = version(name, "The file’s", conflict.theirs, false);
    const versions = make("div", { className: "versions" });
    versions.append(mine.box, theirs.box);
    const group = make("fieldset", {});
    group.append(make("legend", { textContent: placeOf(name)?.title ?? name }), versions);
    return { name, group, mine, theirs };
  });
  const selectAll = (side: "mine" | "theirs") => () =>
    rows.forEach((row) => (row[side].input.checked = true));
  const shortcuts = [
    button("Select all of this browser’s", selectAll("mine")),
    button("Select all of the file’s", selectAll("theirs")),
  ];
  return {
    elements: [...(rows.length > 1 ? shortcuts : []), ...rows.map(({ group }) => group)],
    /** The names for which the file's version is selected. */
    wanted: () => rows.filter(({ theirs }) => theirs.input.checked).map(({ name }) => name),
  };
}
