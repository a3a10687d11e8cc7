/** The student's work, in localStorage. What that refuses is held until the page is left. */
import { type Changes, type Entries, type Entry, isEntry, parsed, VERSION } from "./format.ts";
import { attempt, getItem, setItem, STORAGE_NAME } from "./keys.ts";

const unsaved: Changes = new Map();
const watchers: (() => void)[] = [];
const changed = () => watchers.forEach((watcher) => watcher());

// One key for each entry, so that tabs share none by accident, and versions none at all.
const stored = (name: string) => getItem(`${VERSION}:${name}`);
const store = (name: string, json: string | null) => setItem(`${VERSION}:${name}`, json);
const toJson = (entry: Entry | undefined) => (entry ? JSON.stringify(entry) : null);

function storedNames() {
  const prefix = `${STORAGE_NAME}:${VERSION}:`;
  return (attempt(Object.keys) ?? [])
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
}

let asked = false;

/** Firefox puts the question to the student, so it waits until there is something to keep. */
function askToPersist() {
  if (asked || !window.isSecureContext || location.protocol === "file:") return;
  asked = true;
  navigator.storage?.persist?.().catch(() => {
    // Storage is blocked, which the page says elsewhere.
  });
}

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
    if (store(each, toJson(waiting))) unsaved.delete(each);
  }
  askToPersist();
  changed();
}

/** Make every change or, returning false, none. */
export function writeAll(changes: Changes): boolean {
  const written: [string, string | null][] = [];
  for (const [name, entry] of changes) {
    const before = stored(name);
    if (!store(name, toJson(entry))) {
      // Undoing in reverse passes only through states that are known to fit.
      for (const earlier of written.reverse()) store(...earlier);
      return false;
    }
    written.push([name, before]);
  }
  askToPersist();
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
