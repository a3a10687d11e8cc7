import type { Answer } from "./finder.ts";

export const MOST_SHOWN = 30;

const quoted = (words: string[]) =>
  new Intl.ListFormat("en-GB").format(words.map((word) => `“${word}”`));

/** What a search found, and first of all whether that is what was asked for. */
export function summaryOf({ found, missing, instead }: Answer): string {
  const count = `${found.length} passage${found.length === 1 ? "" : "s"}`;
  const cut = found.length > MOST_SHOWN ? `, and the best ${MOST_SHOWN} shown` : "";
  if (missing.length) {
    const lack = `${quoted(missing)} ${missing.length > 1 ? "are" : "is"} not in the book.`;
    if (!found.length) return `${lack} Try other words, or look in the glossary.`;
    return `${lack} Showing ${quoted(instead)} in its place: ${count}${cut}.`;
  }
  if (!found.length) return "No passage has all of that. Try fewer words, or look in the glossary.";
  const guess = instead.length ? `Did you mean ${quoted(instead)}? That comes first. ` : "";
  return `${guess}${count} found${cut}.`;
}
