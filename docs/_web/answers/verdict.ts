/** Mark a reply against the key that the build computed. */
import type { Mark } from "../work/format.ts";
import { keysIn, replyOf } from "./choices.ts";
import type { Reading } from "./numerals.ts";
import { readings } from "./reading.ts";

interface Target {
  value: number;
  tolerance: number;
}
type NumberKey = Target & {
  whole: boolean;
  precision: string;
  slips: (Target & { hint: string })[];
};
export type Key = NumberKey | { choice: string; several?: boolean };

export interface Verdict {
  mark: Mark;
  words: string;
  /** The part of the words that names a slip. */
  hint?: string;
}

const LONGEST_QUOTE = 40;

const hits = (value: number, target: Target) => Math.abs(value - target.value) <= target.tolerance;
const isWhole = (value: number, { tolerance }: Target) =>
  hits(value, { value: Math.round(value), tolerance });

/** To seven figures, or as many more as it takes for the number shown to earn the same verdict. */
function written({ value }: Reading, key: NumberKey): string {
  const misleads = (shown: number) =>
    hits(shown, key) !== hits(value, key) ||
    (key.whole && (isWhole(shown, key) !== isWhole(value, key) || Math.abs(shown - value) >= 0.5));
  let figures = 7;
  while (misleads(Number(value.toPrecision(figures)))) figures++;
  return String(Number(value.toPrecision(figures))).replaceAll("-", "−");
}

function hintFor(reading: Reading, key: NumberKey): string | undefined {
  const slip = key.slips.find((each) => hits(reading.value, each));
  if (slip) return slip.hint;
  if (key.whole) return isWhole(reading.value, key) ? undefined : "The answer is a whole number.";
  const error = Math.abs(reading.value - key.value);
  if (error > Math.abs(key.value) / 4) return undefined;
  if (reading.unit > 2 * key.tolerance && error <= reading.unit * 0.500001) {
    return `It is close, but has too few digits. Give it ${key.precision}.`;
  }
  if (error <= 3 * key.tolerance)
    return "It is close. Check the last digit, and round only at the end.";
}

function unreadable(text: string): Verdict {
  const quote = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  const words = text.trim()
    ? `The page cannot read this as a number: “${quote}”. Write it like 0.25, 1/4, 2.5e-1 or 3*ln(2).`
    : "Give an answer first.";
  return { mark: "unreadable", words };
}

export function verdictOn(text: string, key: Key): Verdict {
  if ("choice" in key) {
    if (!text) return unreadable(text);
    const miss = key.several ? "Not yet: tick every right one, and no other." : "Not that one.";
    return replyOf(keysIn(text)) === replyOf(keysIn(key.choice))
      ? { mark: "right", words: "Right." }
      : { mark: "wrong", words: `${miss} The hint may help.` };
  }
  const found = readings(text, key.whole);
  if (!found.length) return unreadable(text);
  const right = found.find((reading) => hits(reading.value, key));
  if (right) return { mark: "right", words: `Right: ${written(right, key)}.` };
  for (const reading of found) {
    const hint = hintFor(reading, key);
    if (hint) return { mark: "wrong", words: `Not ${written(reading, key)}. ${hint}`, hint };
  }
  const numbers = found.map((reading) => written(reading, key));
  return { mark: "wrong", words: `Not ${numbers.join(", nor ")}. Try again.` };
}
