/** The student's own digits. Each is saved as one row of their file: 64 counts, then the label. */
import { digest } from "../work/digest.ts";
import { DIGIT } from "../work/format.ts";
import { readAll, write } from "../work/storage.ts";

export interface Digit {
  name: string;
  row: string;
  image: number[];
  label: number;
}

export const MOST_DIGITS = 300;
const ROW = /^((1[0-6]|\d),){64}\d$/;

export function ownDigits(): Digit[] {
  const rows = [...readAll()].filter(
    ([name, { text }]) => name.startsWith(DIGIT) && ROW.test(text),
  );
  const digits = rows.map(([name, { text: row }]) => {
    const numbers = row.split(",").map(Number);
    return {
      name,
      row,
      image: numbers.slice(0, 64).map((count) => count / 16),
      label: numbers[64],
    };
  });
  return digits.sort((a, b) => a.label - b.label);
}

/** It is named by its content, so that imports can only add digits, and never clash. */
export function keep(image: number[], label: number) {
  const text = [...image.map((pixel) => Math.round(16 * pixel)), label].join(",");
  write(DIGIT + digest(text), { text });
}

export const fileOf = (digits: Digit[]): string => digits.map(({ row }) => `${row}\n`).join("");
