/** Export and Clear, and when the work was last exported. */
import { removeAllFiles } from "../python/folder.ts";
import { ask, counted, say } from "./dialogue.ts";
import { digestOf } from "./digest.ts";
import { onPress, role, setText } from "./dom.ts";
import { download } from "./export.ts";
import { type Entries, isObject, parsed } from "./format.ts";
import { RECEIPT } from "./importing.ts";
import { getItem, setItem } from "./keys.ts";
import { clearWhole, readWhole, refresh, watchWhole } from "./whole.ts";

const EXPORTED = "last-export";

async function exportWork() {
  const { entries, unreached } = await readWhole();
  if (unreached.length) {
    return ask(
      role("export"),
      "The file would lack the work of the pages that could not be read.",
      ["Export the rest", () => download(entries)],
    );
  }
  if (!entries.size)
    return say("There is no work to export: this browser holds none for the book.");
  download(entries);
  setItem(EXPORTED, JSON.stringify({ time: Date.now(), digest: digestOf(entries) }));
  refresh();
  say(`Exported ${counted(entries.size)}.`);
}

function lastExport(entries: Entries): string {
  const note = parsed(getItem(EXPORTED));
  if (!isObject(note) || typeof note.time !== "number") {
    return entries.size
      ? "Not yet exported. A browser may delete what it stores, so keep a copy."
      : "";
  }
  const when = new Date(note.time).toLocaleString("en-GB", {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const since = note.digest === digestOf(entries) ? "" : " Your work has changed since.";
  return `Last exported on ${when}.${since}`;
}

async function clearWork() {
  const { entries } = await readWhole();
  ask(
    role("clear-work"),
    `Remove ${counted(entries.size)} from this browser, with any files that you added? That cannot be undone.`,
    [
      "Remove it all",
      async () => {
        setItem(RECEIPT, null);
        await Promise.all([clearWhole(), removeAllFiles()]);
        say("Your work has been removed.");
      },
    ],
  );
}

export function offerBackup() {
  onPress(role("export"), exportWork);
  onPress(role("clear-work"), clearWork);
  watchWhole(({ entries }) => setText(role("exported"), lastExport(entries)));
}
