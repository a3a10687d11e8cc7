/** How two collections of work are joined, and how that is taken back. */
import { digest } from "./digest.ts";
import {
  type Changes,
  COPY,
  DISPLACED,
  type Entries,
  type Entry,
  isEntry,
  isObject,
  RESET,
} from "./format.ts";
import { isWork, markOf, type Part } from "./marks.ts";

export interface Conflict {
  name: string;
  mine: Entry;
  theirs: Entry;
}

/** What a file adds at no cost, and where it differs from real work. */
export function planImport(here: Entries, file: Entries, partNamed: (name: string) => Part) {
  const additions: Entries = new Map();
  const conflicts: Conflict[] = [];
  for (const [name, theirs] of file) {
    const [part, mine] = [partNamed(name), here.get(name)];
    if (!isWork(part, theirs)) continue;
    if (!isWork(part, mine)) {
      additions.set(name, theirs);
    } else if (mine.text === theirs.text) {
      if (markOf(part, theirs) && !markOf(part, mine)) additions.set(name, theirs);
    } else if (!name.startsWith(RESET)) {
      conflicts.push({ name, mine, theirs });
    }
  }
  return { additions, conflicts };
}

/** Named by its content, so that no later version, and no import, can replace it in turn. */
const displacedName = (name: string, { text }: Entry) => `${DISPLACED}${digest(text)}/${name}`;

/** Where a displaced entry stood. Undefined for any other. */
export const originOf = (name: string): string | undefined =>
  name.startsWith(DISPLACED) ? name.split("/").slice(2).join("/") : undefined;

/** The changes, after a copy of all the real work that they would replace or remove. */
export function keepingDisplaced(
  here: Entries,
  changes: Changes,
  partNamed: (name: string) => Part,
): Changes {
  const copies: Changes = new Map();
  for (const [name, entry] of changes) {
    const mine = here.get(name);
    if (isWork(partNamed(name), mine) && mine.text !== entry?.text) {
      copies.set(displacedName(name, mine), mine);
    }
  }
  return new Map([...copies, ...changes]);
}

/** For each name: what stood there before an import, and a digest of the text that came in. */
type Receipt = Record<string, { before?: Entry; after: string }>;

export const receiptFor = (here: Entries, taken: Entries): Receipt =>
  Object.fromEntries(
    [...taken].map(([name, { text }]) => [name, { before: here.get(name), after: digest(text) }]),
  );

/** Work done since the import is left alone. */
export function planUndo(here: Entries, receipt: unknown) {
  const changes: Changes = new Map();
  let changedSince = 0;
  for (const [name, line] of Object.entries(isObject(receipt) ? receipt : {})) {
    if (!isObject(line)) continue;
    const [now, before] = [here.get(name), isEntry(line.before) ? line.before : undefined];
    if (now ? digest(now.text) === line.after : before) {
      // Only what returns to its place gives up its copy.
      if (before && here.has(displacedName(name, before))) {
        changes.set(displacedName(name, before), undefined);
      }
      changes.set(name, before);
    } else if (now) {
      changedSince++;
    }
  }
  return { changes, changedSince };
}

/** Join what several pages hold. A name goes to its own page's version; others become copies. */
export function joinPages<Page>(held: Map<Page, Entries>, homeOf: (name: string) => Page): Entries {
  const found = [...held].flatMap(([page, entries]) =>
    [...entries].map(([name, entry]) => ({ name, entry, away: Number(homeOf(name) !== page) })),
  );
  const joined: Entries = new Map();
  for (const { name, entry } of found.sort((a, b) => a.away - b.away)) {
    let free = name;
    while ((joined.get(free)?.text ?? entry.text) !== entry.text) free = COPY + free;
    if (!joined.has(free)) joined.set(free, entry);
  }
  return joined;
}
