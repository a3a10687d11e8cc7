/** Marking the words that a search found. */
import { make } from "../work/dom.ts";

type Test = (word: string) => boolean;

export const marked = (text: string, matches: Test): (string | HTMLElement)[] =>
  text
    .split(/([\p{L}\p{N}]+)/u)
    .map((part, i) => (i % 2 && matches(part) ? make("mark", { textContent: part }) : part));

/** Mark the words in the passage that holds the target, and bring the first into view. */
export function markPassage(target: Element, words: string[]) {
  const passage = target.closest("p, section, .exercise, dl.py") ?? target;
  const isTerm = target.matches(".glossary dt");
  const walker = document.createTreeWalker(isTerm ? target : passage, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  const marks = texts.flatMap((text) => {
    // Scripts read or redraw what is in these.
    const untouchable =
      ".math, [data-figure], pre, button, details:not([open], .optional), .badge-line";
    if (text.parentElement!.closest(untouchable)) return [];
    const parts = marked(text.data, (word) => words.includes(word));
    const found = parts.filter((part) => typeof part !== "string");
    if (found.length) text.replaceWith(...parts);
    return found;
  });
  if (!marks.length) return;
  marks[0].closest("details")?.setAttribute("open", "");
  if (marks[0].getBoundingClientRect().top - target.getBoundingClientRect().top > innerHeight / 2) {
    // After the browser's own scrolling to the target.
    addEventListener("load", () =>
      setTimeout(() => marks[0].scrollIntoView({ block: "center", behavior: "instant" })),
    );
  }
}
