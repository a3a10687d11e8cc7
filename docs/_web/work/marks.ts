/** What a saved entry is worth in the book as it now stands. */
import { type Key, verdictOn } from "../answers/verdict.ts";
import { digest } from "./digest.ts";
import type { Entry, Mark } from "./format.ts";

/** A place for work. An answer has a key, and code that is checked has examples. */
export interface Part {
  name: string;
  key?: Key;
  examples?: string;
  /** The book's own code. */
  original?: string;
}

export const sealOf = (text: string, examples: string) => digest(JSON.stringify([text, examples]));

/** An answer is marked afresh. Code cannot be, so its mark holds only while its seal does. */
export function markOf({ key, examples }: Part, entry: Entry | undefined): Mark | undefined {
  if (!entry?.mark) return undefined;
  if (key) return verdictOn(entry.text, key).mark;
  if (examples && entry.seal !== sealOf(entry.text, examples)) return undefined;
  return entry.mark;
}

/** An empty box and an untouched starter are not work, even once they have been checked. */
export function isWork({ name, original }: Part, entry: Entry | undefined): entry is Entry {
  if (!entry) return false;
  if (!/^(answer|code|cell|proof)\//.test(name)) return true;
  return !["", original?.trim()].includes(entry.text.trim());
}

export function progressOf(
  parts: Part[],
  read: (name: string) => Entry | undefined,
): "solved" | "begun" | undefined {
  if (parts.every((part) => markOf(part, read(part.name)) === "right")) return "solved";
  return parts.some((part) => isWork(part, read(part.name))) ? "begun" : undefined;
}
