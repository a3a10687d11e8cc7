/** Import, and its Undo. No work is replaced unless the student has seen both versions. */
import { partNamed, placeOf, wordsOf } from "./catalogue.ts";
import { compare } from "./conflicts.ts";
import { ask, counted, onFileChosen, REFUSED, say } from "./dialogue.ts";
import { displacedList } from "./displaced.ts";
import { onPress, role } from "./dom.ts";
import { type Entries, fromFile, parsed } from "./format.ts";
import { getItem, setItem } from "./keys.ts";
import { type Conflict, keepingDisplaced, planImport, planUndo, receiptFor } from "./merge.ts";
import { readWhole, refresh, watchWhole, writeWhole } from "./whole.ts";

export const RECEIPT = "last-import";

async function take(here: Entries, taken: Entries) {
  if (!taken.size) return say("There was nothing new to import.");
  const earlier = getItem(RECEIPT);
  const changes = keepingDisplaced(here, taken, partNamed);
  if (setItem(RECEIPT, JSON.stringify(receiptFor(here, taken))) && (await writeWhole(changes))) {
    return say(`Imported ${counted(taken.size)}.`);
  }
  setItem(RECEIPT, earlier);
  refresh();
  say(REFUSED);
}

/** Another tab may change the work while the student chooses. Then the question is put again. */
async function merge(file: Entries, seen: Conflict[] = [], wanted: string[] = []) {
  const { entries, unreached } = await readWhole();
  if (unreached.length) return say("Some pages could not be read. Nothing was changed.");
  const { additions, conflicts } = planImport(entries, file, partNamed);
  const isSeen = ({ name, mine }: Conflict) =>
    seen.some((each) => each.name === name && each.mine.text === mine.text);
  if (conflicts.every(isSeen)) {
    for (const { name, theirs } of conflicts)
      if (wanted.includes(name)) additions.set(name, theirs);
    return take(entries, additions);
  }
  const choice = compare(conflicts);
  ask(
    role("import"),
    `The file has another version of ${counted(conflicts.length)}. Choose which to use.`,
    ["Finish the import", () => merge(file, conflicts, choice.wanted())],
    choice.elements,
  );
}

async function undo() {
  const { entries } = await readWhole();
  const { changes, changedSince } = planUndo(entries, parsed(getItem(RECEIPT)));
  if (!(await writeWhole(changes))) return say(REFUSED);
  setItem(RECEIPT, null);
  refresh();
  const rest = changedSince
    ? `, except for ${counted(changedSince)} that you have changed since`
    : "";
  say(`The import has been undone${rest}.`);
  role("import").focus();
}

export function offerImport() {
  onFileChosen(async (file) => merge((await fromFile(file)).entries));
  onPress(role("undo-import"), undo);
  watchWhole(() => (role("undo-import").hidden = !getItem(RECEIPT)));
  const show = displacedList({
    heading: "Work that an import replaced",
    remark: "It is kept and exported with the rest, until you remove it.",
    partNamed,
    titleOf: (name) => placeOf(name)?.title,
    wordsOf,
    read: async () => (await readWhole()).entries,
    write: writeWhole,
  });
  watchWhole(({ entries }) => show(entries));
}
