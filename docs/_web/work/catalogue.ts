/** Every place in the book for a student's work. exercises/catalogue.py is the other end. */
import { DIGIT, RESET } from "./format.ts";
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

/** Undefined if the book has no such place. What Reset set aside belongs where it came from. */
export const placeOf = (name: string): Place | undefined =>
  places.get(
    name.startsWith(RESET) ? name.slice(RESET.length) : name.startsWith(DIGIT) ? DIGIT : name,
  );

export const partNamed = (name: string): Part => places.get(name) ?? { name };
