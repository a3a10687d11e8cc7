/** The work of the whole book, whether its pages have one storage or one each. */
import { PAGES, placeOf } from "./catalogue.ts";
import type { Changes, Entries } from "./format.ts";
import { PROBE, replyTo, type Store, storeOf } from "./frames.ts";
import { getItem, setItem } from "./keys.ts";
import { joinPages } from "./merge.ts";
import { watch } from "./storage.ts";

export interface Whole {
  entries: Entries;
  /** The pages whose work could not be read. */
  unreached: string[];
}

const HERE = "";
const stores = new Map<string, Store>([[HERE, (question) => Promise.resolve(replyTo(question))]]);
const watchers: ((whole: Whole) => void)[] = [];

function homeOf(name: string): string {
  const page = placeOf(name)?.page ?? HERE;
  return stores.has(page) ? page : HERE;
}

async function readPages() {
  const held = new Map<string, Entries>();
  const replies = await Promise.all([...stores.values()].map((ask) => ask("read")));
  [...stores.keys()].forEach((page, at) => replies[at] && held.set(page, replies[at].entries));
  return held;
}

/** Each page makes its share of the changes. If one cannot, the others take theirs back. */
async function writePages(changes: Changes): Promise<boolean> {
  const held = await readPages();
  const undoing: [Store, Changes][] = [];
  for (const [page, ask] of stores) {
    const share = [...changes].filter(([name]) => homeOf(name) === page);
    if (!share.length) continue;
    if (!held.has(page) || !(await ask(new Map(share)))?.done) {
      for (const [earlier, before] of undoing) await earlier(before);
      return false;
    }
    undoing.push([ask, new Map(share.map(([name]) => [name, held.get(page)!.get(name)]))]);
  }
  return true;
}

/** Work can lie in the wrong page's storage, as when an exercise moves to another chapter. */
async function sendHome() {
  const held = await readPages();
  if (held.size < stores.size) return;
  const strays = [...joinPages(held, homeOf)].filter(
    ([name]) => !held.get(homeOf(name))!.has(name),
  );
  if (!(await writePages(new Map(strays)))) return;
  for (const [page, entries] of held) {
    const left = [...entries.keys()].filter((name) => homeOf(name) !== page);
    if (left.length) await stores.get(page)!(new Map(left.map((name) => [name, undefined])));
  }
}

async function findStores() {
  if (location.protocol !== "file:" || !PAGES.length) return;
  const probe = getItem(PROBE) ?? String(Math.random());
  const canProbe = setItem(PROBE, probe);
  const first = storeOf(PAGES[0], refresh);
  const reply = await first("read");
  if (reply?.probe === probe) return;
  for (const page of PAGES) stores.set(page, page === PAGES[0] ? first : storeOf(page, refresh));
  // Without proof that the storages are separate, a move could delete the only copy.
  if (canProbe && reply) await sendHome();
}

const ready = findStores();

export async function readWhole(): Promise<Whole> {
  await ready;
  const held = await readPages();
  const unreached = [...stores.keys()].filter((page) => !held.has(page));
  return { entries: joinPages(held, homeOf), unreached };
}

/** Make every change or, returning false, none. */
export const writeWhole = (changes: Changes) => ready.then(() => writePages(changes));

export async function clearWhole() {
  await ready;
  await Promise.all([...stores.values()].map((ask) => ask("clear")));
}

let latest = 0;

/** Show the work afresh. A slow reading must not overwrite a later one. */
export function refresh() {
  const turn = ++latest;
  void readWhole().then((whole) => {
    if (turn === latest) for (const watcher of watchers) watcher(whole);
  });
}

/** Call watcher once the work has been read, and after every change. */
export const watchWhole = (watcher: (whole: Whole) => void) => void watchers.push(watcher);

watch(refresh);
