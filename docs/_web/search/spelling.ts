/** Words as the search compares them, and the book's nearest to one that it lacks. */
import MiniSearch from "minisearch";
import { stemmer } from "stemmer";

export const WORDS = /[\p{L}\p{N}]+/gu;
const COMPOUNDS = /\p{L}+(?:[-–_.]\p{L}+)+/gu;
const FILLERS = new Set("a an and are do does how i in is of the to what why s".split(" "));

export const spelt = (word: string) =>
  word
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/(?<=\w{3}[iy])z(?=[aei])/g, "s")
    .replace(/(?<=\w{3})our/g, "or");
export const termOf = (word: string) => stemmer(spelt(word));
export const wordsOf = (text: string) =>
  (text.match(WORDS) ?? []).filter((word) => !FILLERS.has(word.toLowerCase()));
export const compoundsOf = (text: string): string[] => text.match(COMPOUNDS) ?? [];
/** The same for "log-sum-exp", "log sum exp" and "LogSumExp". */
export const squashed = (text: string) => spelt(wordsOf(text).join(""));

/** Two letters typed in the wrong order count as two edits, but are one slip. */
const swaps = (word: string) =>
  Array.from(word.slice(1), (next, i) => word.slice(0, i) + next + word[i] + word.slice(i + 2));

/** Words or names, each given back as it was most often written. */
export function vocabularyOf(written: string[]) {
  const commonFirst = [...Map.groupBy(written, (word) => word)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([word]) => word);
  const forms = Map.groupBy(commonFirst, squashed);
  const keys = [...forms.keys()];
  const stems = Map.groupBy(keys, (key) => stemmer(key));
  const index = new MiniSearch({ fields: ["key"] });
  index.addAll(keys.map((key, id) => ({ id, key })));

  const asWritten = (key: string) => forms.get(key)![0];
  const found = (query: string, options = {}) =>
    index
      .search(query, options)
      .map(({ id }) => id as number)
      .sort((a, b) => a - b)
      .map((id) => asWritten(keys[id]));
  return {
    /** A plural is no other word. */
    has(word: string): boolean {
      const key = squashed(word);
      const numbers = [key, `${key}s`, key.replace(/s$/, ""), key.replace(/es$/, "")];
      return numbers.some((each) => forms.has(each));
    },
    withStemOf: (word: string) => (stems.get(stemmer(squashed(word))) ?? []).map(asWritten),
    beginningWith: (word: string) => found(squashed(word), { prefix: true }),
    /** Those that are so many slips of the finger away. */
    near: (word: string, slips: number) => [
      ...new Set([
        ...found(swaps(squashed(word)).join(" ")),
        ...found(squashed(word), { fuzzy: slips }),
      ]),
    ],
  };
}
