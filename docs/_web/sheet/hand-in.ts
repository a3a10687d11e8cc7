/** The file that a student hands in. homework/hand_ins.py reads it. */
import { ask, onFileChosen, say } from "../work/dialogue.ts";
import { digestOf } from "../work/digest.ts";
import { all, onPress, role, setText } from "../work/dom.ts";
import { partOf } from "../work/exercises.ts";
import { saveFile } from "../work/export.ts";
import {
  type Changes,
  type Entries,
  fromFile,
  LARGEST_FILE_MB,
  RESET,
  toFile,
} from "../work/format.ts";
import { getItem, setItem } from "../work/keys.ts";
import { isWork } from "../work/marks.ts";
import { clear, read, readAll, watch, writeAll } from "../work/storage.ts";
import { confirmName, partsWhere, SHEET, STUDENT, student } from "./places.ts";
import { slug } from "./student.ts";

const FORMAT = "teaching-a-reader-hand-in";
const HANDED_IN = "last-hand-in";

const withoutReset = (): Entries => new Map([...readAll()].filter(([n]) => !n.startsWith(RESET)));

function whatIsAmiss(): string {
  const kinds: [string, (element: HTMLElement) => boolean][] = [
    ["Still blank", (element) => !isWork(partOf(element), read(element.dataset.work!))],
    ["Unreadable", (element) => element.dataset.state === "unreadable"],
    ["Given before your numbers changed", (element) => element.dataset.state === "stale"],
  ];
  const sentences = kinds.flatMap(([heading, applies]) => {
    const found = all(".exercise").flatMap((exercise) => partsWhere(exercise, applies) ?? []);
    return found.length
      ? `${heading}: exercise${found.length > 1 ? "s" : ""} ${found.join(", ")}.`
      : [];
  });
  return sentences.join(" ") || "Nothing is blank.";
}

export function handIn() {
  confirmName();
  if (!student()) {
    say("Give your name or number first.");
    return role("student").focus();
  }
  const entries = withoutReset();
  entries.delete(STUDENT);
  const [{ title }, time] = [document, new Date().toISOString()];
  const text = toFile(entries, { format: FORMAT, sheet: SHEET, title, student: student(), time });
  if (new Blob([text]).size > LARGEST_FILE_MB * 1e6) {
    return say(`Your work is larger than ${LARGEST_FILE_MB} MB. Shorten it, and hand in again.`);
  }
  const name = `${slug(title) || "homework"}_${slug(student()) || "student"}.json`;
  saveFile(name, text, "application/json");
  setItem(HANDED_IN, digestOf(withoutReset()));
  showChanged();
  say(`Downloaded ${name}. Now give that file to your teacher. ${whatIsAmiss()}`);
}

function showChanged() {
  const handed = getItem(HANDED_IN);
  const hasChanged = !!handed && handed !== digestOf(withoutReset());
  if (hasChanged && role("message").textContent.startsWith("Downloaded")) say("");
  setText(role("exported"), hasChanged ? "Your work has changed since you last handed in." : "");
}

async function open(file: File) {
  const { entries, heading } = await fromFile(file, FORMAT, "handed in from a sheet");
  if (heading.sheet !== SHEET || typeof heading.student !== "string") {
    throw new Error("That file belongs to another sheet.");
  }
  entries.set(STUDENT, { text: heading.student });
  const changes: Changes = new Map(entries);
  const lost = [...withoutReset()].filter(([name, { text }]) => entries.get(name)?.text !== text);
  for (const [name] of lost) changes.set(name, entries.get(name));
  const take = () =>
    say(
      writeAll(changes) ? `Opened ${file.name}.` : "This browser cannot save it. Nothing changed.",
    );
  if (!lost.some(([name]) => name !== STUDENT)) return take();
  const question = "This browser holds other work. Hand in first, if you want a copy of that.";
  ask(role("import"), question, ["Replace it with the file’s", take]);
}

function clearWork() {
  ask(role("clear-work"), "Remove your name and work from this browser? That cannot be undone.", [
    "Remove it all",
    () => {
      setItem(HANDED_IN, null);
      clear();
      say("Your work has been removed.");
    },
  ]);
}

export function offerHandIn() {
  onPress(role("hand-in"), handIn);
  onPress(role("clear-work"), clearWork);
  onFileChosen(open);
  watch(showChanged);
}
