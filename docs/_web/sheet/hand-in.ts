/** The file that a student hands in. homework/hand_ins.py reads it. */
import { copy } from "../lecture/clipboard.ts";
import { removeAllFiles } from "../python/folder.ts";
import { ask, onFileChosen, REFUSED, say } from "../work/dialogue.ts";
import { digestOf } from "../work/digest.ts";
import { displacedList } from "../work/displaced.ts";
import { all, onPress, role, setText } from "../work/dom.ts";
import { partOf } from "../work/exercises.ts";
import { saveFile } from "../work/export.ts";
import { type Changes, fromFile, LARGEST_FILE_MB, toFile } from "../work/format.ts";
import { getItem, setItem } from "../work/keys.ts";
import { isWork } from "../work/marks.ts";
import { keepingDisplaced, originOf } from "../work/merge.ts";
import { clear, read, readAll, watch, writeAll } from "../work/storage.ts";
import { confirmName } from "./name.ts";
import { partNamed, partsWhere, SHEET, titleOf, wordsOf } from "./places.ts";
import {
  CANNOT_SET_ASIDE,
  HANDED_IN,
  handOver,
  hasWork,
  isStudent,
  presentWork,
  STUDENT,
  student,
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
  const entries = presentWork();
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
  setItem(HANDED_IN, (offered = digestOf(presentWork())));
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
  const now = digestOf(presentWork());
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
  entries.delete(STUDENT);
  const name = { text: heading.student };
  // Worked out afresh on taking, since the student may type on while the question stands.
  const plan = (): Changes => {
    const here = presentWork();
    here.delete(STUDENT);
    const emptied: Changes = new Map([...here.keys()].map((each) => [each, undefined]));
    return keepingDisplaced(here, new Map([...emptied, ...entries]), partNamed).set(STUDENT, name);
  };
  const take = () => say(writeAll(plan()) ? `Opened ${file.name}.` : REFUSED);
  if (![...plan().keys()].some(originOf)) return take();
  const question = "This browser holds other work. What the file replaces will be kept below.";
  ask(role("import"), question, ["Replace it with the file’s", take]);
}

function clearWork() {
  ask(
    role("clear-work"),
    "Remove your name, work and files from this browser? That cannot be undone.",
    [
      "Remove it all",
      () => {
        setItem(HANDED_IN, null);
        clear();
        void removeAllFiles();
        say("Your work has been removed.");
      },
    ],
  );
}

export function offerHandIn() {
  onPress(role("hand-in"), handIn);
  onPress(role("clear-work"), clearWork);
  onFileChosen(open);
  onPress(role("copy-hand-in"), copyText);
  watch(remind);
  const show = displacedList({
    heading: "Work that an opened hand-in replaced",
    remark: "It stays in this browser until you remove it, and is not handed in.",
    partNamed,
    titleOf,
    wordsOf,
    read: readAll,
    write: writeAll,
  });
  watch(() => show(readAll()));
}
