/** Every place in the book for a student's work. exercises/catalogue.py is the other end. */
import { inWords } from "../answers/choices.ts";
import { type Entry, RESET } from "./format.ts";
import type { Part } from "./marks.ts";

export interface Place extends Part {
  title: string;
  /** The address of its page. */
  page: string;
  /** The words of each choice, by its key. */
  options?: Record<string, string>;
}

const { catalogue } = document.querySelector<HTMLElement>("[data-catalogue]")!.dataset;
const places = new Map((JSON.parse(catalogue!) as Place[]).map((place) => [place.name, place]));

export const PAGES = [...new Set([...places.values()].map(({ page }) => page))];

/**
 * Undefined if the book has no such place. What Reset set aside belongs where it came from, and
 * a place such as `digit/` holds every name that begins so.
 */
export const placeOf = (name: string): Place | undefined =>
  places.get(name.startsWith(RESET) ? name.slice(RESET.length) : name) ??
  places.get(name.slice(0, name.indexOf("/") + 1));

/** An entry as the student knows it: a choice is saved as its key. */
export const wordsOf = (name: string, { text }: Entry): string =>
  inWords(text, Object.entries(placeOf(name)?.options ?? {}));

export const partNamed = (name: string): Part => places.get(name) ?? { name };
