/** The exercise list's marks and totals. */
import { all, role, setData, setText } from "./dom";
import { progressOf } from "./progress";
import { watch } from "./storage";

const WORDS = { solved: "✓ solved", begun: "begun" };

export function showProgress() {
  const cells = all("[data-parts]");
  watch(() => {
    let solved = 0;
    for (const cell of cells) {
      const progress = progressOf(cell.dataset.parts!.split(" "));
      setData(cell.closest("tr")!, "progress", progress);
      setText(cell, progress ? WORDS[progress] : "");
      if (progress === "solved") solved++;
    }
    setText(role("total"), `You have solved ${solved} of ${cells.length}.`);
    Object.assign(role("meter"), { max: cells.length, value: solved });
  });
}
