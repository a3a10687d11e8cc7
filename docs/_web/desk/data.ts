/** What homework/desk.py puts in the page. */
import type { Edit, Place } from "./ledger.ts";

export interface Part {
  what: string;
  /** Of the function, if the code has several. */
  name: string;
  state: string;
  reply: string;
  answer: string;
  advice: string;
  rows: [label: string, text: string][];
}

export interface Work extends Place {
  version: string;
  automatic: number;
  /** Whether it has no mark until a person gives one. */
  isOpen: boolean;
  parts: Part[];
  notes: string[];
  /** A comment from the table. */
  typed: string;
}

export interface Exercise {
  label: string;
  title: string;
  /** The teacher's or the book's own HTML, by the version of the numbers. */
  statements: Record<string, string>;
  solution: string;
  /** In the order of the students. */
  work: Work[];
  pairs: [what: string, one: number, other: number, share: number][];
}

interface Data {
  sheet: string;
  file: string;
  students: string[];
  exercises: Exercise[];
  edits: Edit[];
}

export const DATA = JSON.parse(document.querySelector("#data")!.textContent) as Data;
