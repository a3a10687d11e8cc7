/** Export, Import and Clear. Nothing is replaced or removed without a question first. */
import { button, role } from "./dom";
import { exportWork } from "./export";
import { type Entries, fromFile } from "./format";
import { clear, read, readAll, writeAll } from "./storage";

const counted = (count: number) => `${count} ${count === 1 ? "piece" : "pieces"} of work`;

function say(words: string) {
  role("message").textContent = words;
  role("replies").replaceChildren();
}

function ask(question: string, replies: Record<string, () => void>, opener: HTMLElement) {
  say(question);
  const buttons = Object.entries({ ...replies, Cancel: () => say("Nothing was changed.") }).map(
    ([words, action]) =>
      button(words, () => {
        action();
        opener.focus();
      }),
  );
  role("replies").append(...buttons);
  buttons.at(-1)!.focus();
}

function clashes(name: string, entries: Entries): boolean {
  const mine = read(name);
  return !!mine && mine.text !== entries.get(name)!.text;
}

function take(entries: Entries, replace: boolean) {
  const taken = [...entries].filter(([name]) =>
    clashes(name, entries) ? replace : !read(name)?.mark,
  );
  say(
    writeAll(new Map(taken))
      ? `Imported ${counted(taken.length)}.`
      : "The browser’s storage is blocked or full. Nothing was changed.",
  );
}

async function importWork(file: File) {
  let entries: Entries;
  try {
    entries = await fromFile(file);
  } catch (error) {
    return say(`${(error as Error).message} Nothing was changed.`);
  }
  const differing = [...entries.keys()].filter((name) => clashes(name, entries));
  if (!differing.length) return take(entries, false);
  ask(
    `The file has another version of ${counted(differing.length)} in this browser.`,
    {
      "Keep this browser’s": () => take(entries, false),
      "Use the file’s": () => take(entries, true),
    },
    role("import"),
  );
}

export function offerTransfer() {
  const picker = role<HTMLInputElement>("file");
  picker.onchange = () => {
    const [file] = picker.files!;
    picker.value = ""; // so that the same file can be chosen again
    if (file) void importWork(file);
  };
  role("import").onclick = () => picker.click();
  role("export").onclick = exportWork;
  role("clear-work").onclick = () =>
    ask(
      `Remove ${counted(readAll().size)} from this browser? That cannot be undone.`,
      {
        "Remove it all": () => {
          clear();
          say("Your work has been removed.");
        },
      },
      role("clear-work"),
    );
}
