/** Hints, solutions and optional sections stay as they were left, and open for a link into them. */
import { all } from "../work/dom.ts";

const linkTarget = () => document.querySelector(":target");

export function followFolds() {
  const folds = all<HTMLDetailsElement>("details.fold");
  const remembered = () => (history.state as { open?: number[] } | null)?.open ?? [];
  const remember = () => {
    const open = folds.flatMap((fold, place) => (fold.open ? [place] : []));
    if (String(open) !== String(remembered())) history.replaceState({ ...history.state, open }, "");
  };
  const reveal = () => {
    const fold = linkTarget()?.parentElement?.closest("details");
    if (!fold || fold.open) return;
    fold.open = true;
    linkTarget()!.scrollIntoView();
  };
  for (const place of remembered()) folds[place]?.setAttribute("open", "");
  for (const fold of folds) fold.addEventListener("toggle", remember);
  addEventListener("load", reveal);
  addEventListener("hashchange", () => {
    reveal();
    remember(); // each entry of the history has a state of its own
  });
}
