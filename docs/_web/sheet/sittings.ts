/** Several students at one browser. The work of all but the present one is set aside, by name. */
import { all } from "../work/dom.ts";
import {
  type Changes,
  DISPLACED,
  type Entries,
  isEntry,
  isObject,
  parsed,
  RESET,
} from "../work/format.ts";
import { getItem, setItem } from "../work/keys.ts";
import { read, readAll, watch, writeAll } from "../work/storage.ts";
import { identity } from "./student.ts";

export const STUDENT = "student";
export const HANDED_IN = "last-hand-in";
const SITTING = "sitting";

export const student = () => read(STUDENT)?.text ?? "";
export const isStudent = (name: string) => identity(name) === identity(student());
/** What stands on the sheet: nothing that Reset or an opened file has set aside. */
export const presentWork = (): Entries =>
  new Map(
    [...readAll()].filter(([name]) => !name.startsWith(RESET) && !name.startsWith(DISPLACED)),
  );
export const hasWork = () => [...readAll().keys()].some((name) => name !== STUDENT);

const asideFor = (name: string) => `aside:${identity(name)}`;
export const hasWorkAside = (name: string) => getItem(asideFor(name)) !== null;

export const CANNOT_SET_ASIDE =
  "This browser cannot keep two students’ work. Hand in what is here, then press Clear.";

/** Give the sheet to another student, with whatever they left here. False if nothing changed. */
export function handOver(name: string): boolean {
  const [present, leaving] = [readAll(), asideFor(student())];
  const kept = { entries: Object.fromEntries(present), handedIn: getItem(HANDED_IN) };
  if (hasWork() && !setItem(leaving, JSON.stringify(kept))) return false;

  const found = parsed(getItem(asideFor(name)));
  const { entries, handedIn } = isObject(found) ? found : { entries: {}, handedIn: null };
  const changes: Changes = new Map([...present.keys()].map((each) => [each, undefined]));
  for (const [each, entry] of Object.entries(isObject(entries) ? entries : {})) {
    if (isEntry(entry)) changes.set(each, entry);
  }
  setItem(HANDED_IN, typeof handedIn === "string" ? handedIn : null);
  if (!writeAll(changes.set(STUDENT, { text: name }))) {
    setItem(HANDED_IN, kept.handedIn);
    setItem(leaving, null);
    return false;
  }
  setItem(asideFor(name), null);
  setItem(SITTING, String(Number(getItem(SITTING)) + 1));
  endSitting();
  return true;
}

let sitting = getItem(SITTING);

/** An editor remembers what was typed in it, and what that printed. */
function endSitting() {
  if (getItem(SITTING) !== sitting && all(".cm-editor").length) location.reload();
  sitting = getItem(SITTING);
}

export const followSittings = () => watch(endSitting);
