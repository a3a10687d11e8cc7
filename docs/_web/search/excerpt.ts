import type { Found } from "./finder.ts";
import { WORDS } from "./spelling.ts";

const LENGTH = 220;
const LEAD = 70;

/** The stretch of a passage that has the most of the different words that were found. */
export function excerptOf({ text, matches }: Pick<Found, "text" | "matches">): string {
  const hits = [...text.matchAll(WORDS)].filter(([word]) => matches(word));
  const variety = (from: number) =>
    new Set(
      hits
        .filter(({ index }) => index >= from && index < from + LENGTH - LEAD - 20)
        .map(([word]) => word.toLowerCase()),
    ).size;
  const places = hits.map(({ index }) => index);
  const best = places.reduce((a, b) => (variety(b) > variety(a) ? b : a), places[0] ?? 0);
  const start = best > LEAD ? text.lastIndexOf(" ", best - LEAD) + 1 : 0;
  const end = text.indexOf(" ", start + LENGTH);
  return `${start ? "…" : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)}…`}`;
}
