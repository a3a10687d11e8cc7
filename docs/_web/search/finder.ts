/** Finds the passages that answer a query, with the one that teaches a term first. */
import MiniSearch, { type SearchOptions, type SearchResult } from "minisearch";
import { stemmer } from "stemmer";

/** In the order in which passages of one name are listed. search/passages.py is the other end. */
const KINDS = ["definition", "glossary", "function", "section", "exercise", "manual"] as const;

export interface Passage {
  kind: (typeof KINDS)[number];
  title: string;
  /** The page, and the sections, that it is in. */
  where: string;
  address: string;
  /** What someone might call it, as a whole. */
  names: string[];
  text: string;
}

export interface Found extends Passage {
  /** Whether a word of the text is one of those that were found. */
  matches: (word: string) => boolean;
}

export const WORDS = /[\p{L}\p{N}]+/gu;
const COMPOUNDS = /\p{L}+(?:[-–_.]\p{L}+)+/gu;
const FILLERS = new Set("a an and are do does how i in is of the to what why s".split(" "));
const LONGEST_QUERY = 200;

const spelt = (word: string) =>
  word
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/(?<=\w{3}[iy])z(?=[aei])/g, "s")
    .replace(/(?<=\w{3})our/g, "or");
const termOf = (word: string) => stemmer(spelt(word));
const wordsOf = (text: string) =>
  (text.match(WORDS) ?? []).filter((word) => !FILLERS.has(word.toLowerCase()));
/** The same for "log-sum-exp", "log sum exp" and "LogSumExp". */
const squashed = (text: string) => spelt(wordsOf(text).join(""));
const bothForms = (name: string) => [squashed(name), stemmer(squashed(name))];

/** Two letters typed in the wrong order count as two edits, but are one slip. */
const swaps = (word: string) =>
  Array.from(word.slice(1), (next, i) => word.slice(0, i) + next + word[i] + word.slice(i + 2));

export function finderOf(passages: Passage[]): (query: string) => Found[] {
  const byName = new MiniSearch({ fields: ["names"] });
  byName.addAll(
    passages.map(({ names }, id) => ({ id, names: names.flatMap(bothForms).join(" ") })),
  );
  const byWords = new MiniSearch({
    fields: ["title", "text"],
    tokenize: (text) => [...wordsOf(text), ...(text.match(COMPOUNDS) ?? []).map(squashed)],
    processTerm: termOf,
    searchOptions: {
      tokenize: wordsOf,
      combineWith: "AND",
      boost: { title: 3 },
      boostDocument: (id: number) => (passages[id].kind === "manual" ? 0.3 : 1),
    },
  });
  byWords.addAll(passages.map(({ title, text }, id) => ({ id, title, text })));

  const passageOf = (result: SearchResult) => passages[result.id as number];
  const rank = (result: SearchResult) => KINDS.indexOf(passageOf(result).kind);
  const named = (names: string[], options?: SearchOptions) =>
    byName.search(names.join(" "), options).sort((a, b) => rank(a) - rank(b));

  return (typed) => {
    const query = typed.slice(0, LONGEST_QUERY);
    const whole = squashed(query);
    const exact = named(bothForms(query));
    const inText = [...byWords.search(query), ...byWords.search(whole)];
    const results = [...exact, ...inText];
    // A word that is in the book is taken as typed. But "steep size" is still a slip.
    if (!exact.length && whole.length > 2 && (!inText.length || wordsOf(query).length > 1)) {
      results.unshift(...named(swaps(whole)), ...named([whole], { fuzzy: 1 }));
    }
    if (!inText.length && whole.length > 2) {
      const fuzzy = (term: string) => (term.length > 6 ? 2 : term.length > 3 ? 1 : 0);
      results.push(...byWords.search(query, { fuzzy, prefix: true }));
    }
    const terms = new Set([
      ...wordsOf(query).map(termOf),
      ...results.flatMap((each) => each.terms),
    ]);
    const found = new Map<string, Found>();
    for (const passage of results.map(passageOf)) {
      const names = passage.names.filter((name) => terms.has(squashed(name)));
      const own = new Set([...terms, ...names.flatMap(wordsOf).map(termOf)]);
      // A definition stands for its section too.
      const place =
        passage.kind === "definition" ? passage.where : `${passage.where} › ${passage.title}`;
      if (!found.has(place))
        found.set(place, { ...passage, matches: (word) => own.has(termOf(word)) });
    }
    return [...found.values()];
  };
}
