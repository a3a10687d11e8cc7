/** The file that a student hands in. homework/hand_ins.py reads it. */
import { copy } from "../lecture/clipboard.ts";
import { ask, onFileChosen, say } from "../work/dialogue.ts";
import { digestOf } from "../work/digest.ts";
import { all, onPress, role, setText } from "../work/dom.ts";
import { partOf } from "../work/exercises.ts";
import { saveFile } from "../work/export.ts";
import { type Changes, fromFile, LARGEST_FILE_MB, toFile } from "../work/format.ts";
import { getItem, setItem } from "../work/keys.ts";
import { isWork } from "../work/marks.ts";
import { clear, read, watch, writeAll } from "../work/storage.ts";
import { confirmName } from "./name.ts";
import { partsWhere, SHEET } from "./places.ts";
import {
  CANNOT_SET_ASIDE,
  HANDED_IN,
  handOver,
  hasWork,
  isStudent,
  STUDENT,
  student,
  withoutReset,
} from "./sittings.ts";
import { slug } from "./student.ts";

const FORMAT = "teaching-a-reader-hand-in";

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
  if (!confirmName()) {
    say(student() ? "Say whose sheet this is first." : "Give your name or number first.");
    return role("student").focus();
  }
  const entries = withoutReset();
  entries.delete(STUDENT);
  // An empty box tells the marker that the sheet had one.
  for (const { dataset } of all('[data-role="proof"]')) {
    if (!entries.has(dataset.work!)) entries.set(dataset.work!, { text: "" });
  }
  const [title, time] = [document.body.dataset.firstTitle, new Date().toISOString()];
  const text = toFile(entries, { format: FORMAT, sheet: SHEET, title, student: student(), time });
  if (new Blob([text]).size > LARGEST_FILE_MB * 1e6) {
    return say(`Your work is larger than ${LARGEST_FILE_MB} MB. Shorten it, and hand in again.`);
  }
  const name = `${slug(document.title) || "homework"}_${slug(student()) || "student"}.json`;
  saveFile(name, text, "application/json");
  setItem(HANDED_IN, (offered = digestOf(withoutReset())));
  // A page is not told whether a download was blocked, as it is in some course sites' frames.
  say(`Look for ${name} in your downloads, and give it to your teacher. ${whatIsAmiss()}`);
  role<HTMLTextAreaElement>("hand-in-text").value = text;
  role("second-way").hidden = false;
  setText(role("copied"), "");
  role("second-way").scrollIntoView({ block: "nearest" });
  remind();
}

/** A digest of the work that the second way is showing. */
let offered: string | undefined;

function remind() {
  const now = digestOf(withoutReset());
  if (offered && offered !== now) {
    if (role("message").textContent.startsWith("Look for")) say("");
    role("second-way").hidden = true;
    role<HTMLTextAreaElement>("hand-in-text").value = "";
    offered = undefined;
  }
  const handed = offered ?? getItem(HANDED_IN);
  const words = handed
    ? "Your work has changed since you last pressed Hand in. The changes are only in this browser."
    : "Your work is only in this browser, which may delete it. Press Hand in to get it as a file.";
  for (const line of [role("reminder"), role("exported")]) {
    setText(line, hasWork() && handed !== now ? words : "");
  }
}

async function copyText() {
  const box = role<HTMLTextAreaElement>("hand-in-text");
  const isCopied = await copy(box.value, role("copy-hand-in"));
  if (!isCopied) box.select();
  setText(role("copied"), isCopied ? "Copied." : "It is selected. Now copy it.");
}

async function open(file: File) {
  const { entries, heading } = await fromFile(file, FORMAT, "handed in from a sheet");
  if (heading.sheet !== SHEET || typeof heading.student !== "string") {
    throw new Error("That file belongs to another sheet.");
  }
  if (!isStudent(heading.student) && !handOver(heading.student) && hasWork()) {
    throw new Error(CANNOT_SET_ASIDE);
  }
  for (const [name, { text }] of entries) if (!text) entries.delete(name);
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
  onPress(role("copy-hand-in"), copyText);
  watch(remind);
}
