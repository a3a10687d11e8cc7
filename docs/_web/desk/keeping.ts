/** The edits that the record does not yet have. The browser keeps them, one to a key. */
import { saveFile } from "../work/export.ts";
import { isObject, parsed } from "../work/format.ts";
import { attempt, getItem, setItem, STORAGE_NAME } from "../work/keys.ts";
import { DATA } from "./data.ts";
import { type Edit, Ledger } from "./ledger.ts";

export interface View {
  /** −1 is the overview. */
  exercise: number;
  /** The first key of the work on show. */
  work: string;
  hidesNames: boolean;
  marker: string;
  /** The count of the latest edit that has been saved to a file. */
  saved: number;
}

export const newId = () =>
  Date.now().toString(36) + crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
export const ledger = new Ledger(DATA.edits);
const recorded = new Ledger(DATA.edits);
const unrecorded = new Map<string, Edit>();
const author = getItem("author") ?? newId();
const storedView = parsed(getItem("view"));

export const view: View = {
  exercise: -1,
  work: "",
  hidesNames: false,
  marker: "",
  saved: 0,
  ...(isObject(storedView) && storedView),
};
export const keeping = { works: setItem("author", author), onChange() {} };

function take(name: string) {
  const edit = parsed(getItem(name)) as Edit | undefined;
  if (!edit) return;
  const isRecorded = recorded
    .at([edit.key])
    .some((each) => each.author === edit.author && each.count >= edit.count);
  if (isRecorded) return void setItem(name, null);
  unrecorded.set(name, edit);
  ledger.add(edit);
}

function load() {
  const names = (attempt(Object.keys) ?? []).filter((key) => key.startsWith(`${STORAGE_NAME}:1:`));
  for (const name of names) take(name.slice(STORAGE_NAME.length + 1));
  keeping.onChange();
}

export function decide(keys: string[], value: Edit["value"]) {
  const edit = ledger.next(keys, author, view.marker, value);
  const name = `1:${edit.key} ${author}`;
  ledger.add(edit);
  unrecorded.set(name, edit);
  if (!setItem(name, JSON.stringify(edit))) keeping.works = false;
  keeping.onChange();
}

export function look(changes: Partial<View>) {
  setItem("view", JSON.stringify(Object.assign(view, changes)));
  keeping.onChange();
}

export const countUnrecorded = () => unrecorded.size;
export const isUnsaved = () => [...unrecorded.values()].some(({ count }) => count > view.saved);

export function save() {
  const own = [...unrecorded.values()];
  // With the record's own, so that the latest file is all that is needed.
  const edits = [...DATA.edits.filter((edit) => !edit.author.startsWith("table ")), ...own];
  const content = { format: "teaching-a-reader-decisions", version: 1, sheet: DATA.sheet, edits };
  const name = [DATA.file, ...(view.marker.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])].join("-");
  saveFile(`${name}.json`, JSON.stringify(content), "application/json");
  look({ saved: own.reduce((latest, { count }) => Math.max(latest, count), 0) });
}

load();
addEventListener("storage", load);
addEventListener("pageshow", load);
addEventListener("beforeunload", (event) => {
  if (!keeping.works && isUnsaved()) event.preventDefault();
});
