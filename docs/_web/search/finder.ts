/** Finds the passages that answer a query, with the one that teaches a term first. */
import MiniSearch, { type SearchResult } from "minisearch";
import { stemmer } from "stemmer";

import { compoundsOf, squashed, termOf, vocabularyOf, wordsOf } from "./spelling.ts";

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
  /** The code that it shows. */
  code?: string;
}

export interface Found extends Passage {
  /** Whether a word of the text is one of those that were found. */
  matches: (word: string) => boolean;
}

export interface Answer {
  found: Found[];
  /** What was typed, but is not in the book. */
  missing: string[];
  /** What was looked for in its place. */
  instead: string[];
}

const LONGEST_QUERY = 200;
const MOST_INSTEAD = 3;
/** A dotted name, or one that the code defines. */
const CODE_NAMES = /(?:[A-Za-z_]\w*)?(?:\.[A-Za-z_]\w*)+|(?<=def |class )\w+/g;
const DOTTED = /^((?:[A-Za-z_]\w*)?(?:\.[A-Za-z_]\w*)+)(?:\(.*)?$/;

const bothForms = (name: string) => [squashed(name), stemmer(squashed(name))];
const lastPart = (name: string) => name.split(".").at(-1)!;
const isTerm = ({ kind }: Passage) => kind === "definition" || kind === "glossary";
const rank = ({ kind }: Passage) => KINDS.indexOf(kind);

/** For each name in the code, whole or without its owner: the passages, each cut to its line. */
function usesIn(passages: Passage[]): Map<string, Passage[]> {
  const uses = passages.flatMap((passage) =>
    (passage.code ?? "").split("\n").flatMap((line) => {
      const names = (line.match(CODE_NAMES) ?? []).flatMap((name) => [name, lastPart(name)]);
      return names.map((name) => ({ ...passage, text: line.trim(), names: [name] }));
    }),
  );
  uses.sort((a, b) => rank(a) - rank(b));
  return Map.groupBy(uses, ({ names }) => squashed(names[0]));
}

export function finderOf(passages: Passage[]): (query: string) => Answer {
  const byName = Map.groupBy(
    passages.flatMap((passage) =>
      passage.names.flatMap(bothForms).map((form) => ({ form, passage })),
    ),
    ({ form }) => form,
  );
  const byCode = usesIn(passages);
  const tokensOf = (text: string) => [...wordsOf(text), ...compoundsOf(text)];
  const byWords = new MiniSearch({
    fields: ["title", "text"],
    tokenize: (text) => [...wordsOf(text), ...compoundsOf(text).map(squashed)],
    processTerm: termOf,
    searchOptions: {
      tokenize: wordsOf,
      combineWith: "AND",
      boost: { title: 3 },
      boostDocument: (id: number) => (passages[id].kind === "manual" ? 0.3 : 1),
    },
  });
  byWords.addAll(passages.map(({ title, text }, id) => ({ id, title, text })));
  const names = vocabularyOf(passages.flatMap((passage) => passage.names));
  const words = vocabularyOf(passages.flatMap(({ title, text }) => tokensOf(`${title} ${text}`)));

  const inCode = (name: string) => byCode.get(squashed(name)) ?? [];
  const inText = (query: string) =>
    byWords.search(query).map(({ id }: SearchResult) => passages[id as number]);
  const isKnown = (word: string) => words.has(word) || names.has(word) || inCode(word).length > 0;

  /** Within a kind, a passage's own title comes before another of its names, or a stem. */
  function named(name: string): Passage[] {
    const whole = squashed(name);
    const distance = (passage: Passage) =>
      squashed(passage.title) === whole ? 0 : passage.names.map(squashed).includes(whole) ? 1 : 2;
    return bothForms(name)
      .flatMap((form) => (form && byName.get(form)) || [])
      .map(({ passage }) => passage)
      .sort((a, b) => rank(a) - rank(b) || distance(a) - distance(b));
  }

  /** The passages that have any of these, as they are spelt. */
  function lookUp(queries: string[]): Found[] {
    const titled = queries.flatMap(named).sort((a, b) => rank(a) - rank(b));
    const rest = queries.flatMap((query) => {
      const whole = squashed(query);
      if (!DOTTED.test(query)) return [...inText(query), ...inText(whole), ...inCode(query)];
      // The book explains `np.argmax` under "argmax".
      const explained = titled.length ? [] : named(lastPart(query)).filter(isTerm);
      return [...explained, ...inText(whole), ...inCode(query)];
    });
    const wholes = queries.flatMap(bothForms);
    const terms = queries.flatMap((query) => [...wordsOf(query), squashed(query)]).map(termOf);
    const found = new Map<string, Found>();
    for (const passage of [...titled, ...rest]) {
      const isMeant = passage.names.some((name) =>
        bothForms(name).some((form) => wholes.includes(form)),
      );
      const called =
        isMeant && isTerm(passage)
          ? [passage.title]
          : passage.names.filter((name) => wholes.includes(squashed(name)));
      const own = new Set([...terms, ...called.flatMap(wordsOf).map(termOf)]);
      // A definition stands for its section too.
      const place =
        passage.kind === "definition" ? passage.where : `${passage.where} › ${passage.title}`;
      if (!found.has(place))
        found.set(place, { ...passage, matches: (word) => own.has(termOf(word)) });
    }
    return [...found.values()];
  }

  /** A slip seldom falls on the first letter, and a short word is a slip away from too many. */
  function standInsFor(word: string): string[] {
    const { length, 0: first } = squashed(word);
    const near = (slips: number) =>
      words.near(word, slips).filter((other) => squashed(other).startsWith(first));
    const tries = [
      words.withStemOf(word),
      length > 4 ? near(1) : [],
      length > 2 ? words.beginningWith(word) : [],
      length > 8 ? near(2) : [],
    ];
    return tries.find((found) => found.length) ?? [];
  }

  /** What else a query may mean: a name that it is one slip from, or else other words. */
  function standIns(query: string, missing: string[]): string[] {
    const near = squashed(query).length > 3 ? names.near(query, 1) : [];
    if (near.length || !missing.length) return near;
    if (DOTTED.test(query)) return isKnown(lastPart(query)) ? [lastPart(query)] : [];
    const options = wordsOf(query).map((word) => (isKnown(word) ? [word] : standInsFor(word)));
    if (options.length === 1) return options[0].slice(0, MOST_INSTEAD);
    return options.every((each) => each.length) ? [options.map(([best]) => best).join(" ")] : [];
  }

  return (typed) => {
    const text = typed.slice(0, LONGEST_QUERY).trim();
    const dotted = DOTTED.exec(text)?.[1];
    const query = dotted ?? text;
    const parts = dotted ? [dotted] : wordsOf(query);
    const missing = isKnown(query) ? [] : parts.filter((part) => !isKnown(part));
    // A word that is in the book is taken as typed. But "steep size" is still a slip.
    const mayBeSlip = missing.length > 0 || (parts.length > 1 && !named(query).length);
    const instead = mayBeSlip ? standIns(query, missing) : [];
    const found = lookUp(missing.length ? instead : [...instead, query]);
    return { found, missing, instead: found.length ? instead : [] };
  };
}
