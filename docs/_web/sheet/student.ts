/** Who a name stands for, and which numbers it gets: the same on the sheet and in the marking. */
import { digest } from "../work/digest.ts";

/** Spaces, invisible characters, letter case and the encoding of accents make no difference. */
export const identity = (name: string): string =>
  name
    .normalize("NFKC")
    .replace(/[\s\p{Cc}\p{Cf}\p{Cs}]/gu, "")
    .toLowerCase()
    .toUpperCase() // so that the German sharp s is SS
    .normalize("NFKC")
    .replaceAll("\u0130", "I"); // Turkish keeps the dot on its capital

export function variantFor(name: string, sheet: string, label: string, count: number): number {
  // FNV mixes its early bytes best, and into its high bits.
  const hash = digest(JSON.stringify([identity(name), label, sheet]));
  return parseInt(hash.slice(0, 10), 16) % count;
}

/** For a file's name, on any system. */
export const slug = (text: string): string =>
  [...(text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-")].slice(0, 30).join("");
