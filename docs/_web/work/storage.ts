/** The student's work, in localStorage. What that refuses is held until the page is left. */
import { type Entries, type Entry, isEntry, KEY_PREFIX, parsed } from "./format";

const unsaved = new Map<string, Entry | undefined>();
const watchers: (() => void)[] = [];
const changed = () => watchers.forEach((watcher) => watcher());

/** Undefined if storage is blocked or full. Even to name localStorage can throw. */
function attempt<Result>(action: (storage: Storage) => Result): Result | undefined {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

function store(name: string, json: string | null): boolean {
  return !!attempt((storage) => {
    if (json === null) storage.removeItem(KEY_PREFIX + name);
    else storage.setItem(KEY_PREFIX + name, json);
    return true;
  });
}

const stored = (name: string) => attempt((storage) => storage.getItem(KEY_PREFIX + name)) ?? null;

const storedNames = () =>
  (attempt(Object.keys) ?? [])
    .filter((key) => key.startsWith(KEY_PREFIX))
    .map((key) => key.slice(KEY_PREFIX.length));

export const canSave = (): boolean => !unsaved.size && !!attempt(Boolean);

export function read(name: string): Entry | undefined {
  const entry = unsaved.has(name) ? unsaved.get(name) : parsed(stored(name));
  return isEntry(entry) ? entry : undefined;
}

export function readAll(): Entries {
  const entries: Entries = new Map();
  for (const name of [...storedNames(), ...unsaved.keys()].sort()) {
    const entry = read(name);
    if (entry) entries.set(name, entry);
  }
  return entries;
}

/** Keep an entry, or forget it. Whatever was refused before gets another try. */
export function write(name: string, entry: Entry | undefined) {
  unsaved.set(name, entry);
  for (const [each, waiting] of unsaved) {
    if (store(each, waiting ? JSON.stringify(waiting) : null)) unsaved.delete(each);
  }
  changed();
}

/** Keep every entry or, returning false, none. */
export function writeAll(entries: Entries): boolean {
  const written: [string, string | null][] = [];
  for (const [name, entry] of entries) {
    const before = stored(name);
    if (!store(name, JSON.stringify(entry))) {
      // Undoing in reverse passes only through states that are known to fit.
      for (const earlier of written.reverse()) store(...earlier);
      return false;
    }
    written.push([name, before]);
  }
  changed();
  return true;
}

export function clear() {
  for (const name of storedNames()) store(name, null);
  unsaved.clear();
  changed();
}

/** Call watcher now, and after every change in this tab or another. */
export function watch(watcher: () => void) {
  watchers.push(watcher);
  watcher();
}

addEventListener("storage", changed);
// A page brought back by the Back button has slept through the storage events.
addEventListener("pageshow", (event) => event.persisted && changed());
