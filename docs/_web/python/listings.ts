/** Cells and starters, until a click calls for the editor. */
import { all, make, role, setText } from "../work/dom";
import { record } from "../work/exercises";
import type { Mark } from "../work/format";
import { read, watch, write } from "../work/storage";
import type { Cell } from "./protocol";

export type Action = "run" | "edit" | "check" | "try" | "stop" | "reset";

/** All that the workbench, which is bundled apart, knows of the page and its storage. */
export interface Listing {
  controls: HTMLElement;
  /** Holds the student's version of the code. */
  holder: HTMLElement;
  original: string;
  code: () => string;
  /** This cell, after every runnable cell above it. */
  cells: () => Cell[];
  save: (code: string) => void;
  reset: () => void;
  mark: (mark: Mark) => void;
  watch: typeof watch;
}

export type OpenWorkbench = (listing: Listing) => (action: Action) => void;

declare global {
  interface Window {
    openWorkbench: OpenWorkbench;
  }
}

const FROM_DISK =
  "Browsers do not run Python in a page opened from disk. To serve the book, run " +
  "“python -m http.server” in its folder, then open http://localhost:8000.";
const ownScript = document.currentScript as HTMLScriptElement;

let loading: Promise<unknown> | undefined;
const loadWorkbench = () =>
  (loading ??= new Promise((onload, fail) => {
    const src = new URL(ownScript.dataset.workbench!, ownScript.src).href;
    const onerror = () => {
      loading = undefined;
      fail(new Error("The editor did not load. Check your connection, and try again."));
    };
    document.head.append(make("script", { src, onload, onerror }));
  }));

const cells: (() => Cell)[] = [];

function listingOf(controls: HTMLElement): Listing {
  const name = controls.dataset.work!;
  const original = controls.parentElement!.querySelector("pre")!.textContent.trimEnd();
  const code = () => read(name)?.text ?? original;
  if (name.startsWith("cell/"))
    cells.push(() => ({ name: name.split("/").at(-1)!, code: code(), original }));
  const above = [...cells];
  const holder = make("div", { className: "own-code" });
  controls.before(holder);
  return {
    controls,
    holder,
    original,
    code,
    cells: () => above.map((cell) => cell()),
    save: (text) => write(name, text === original ? undefined : { text }),
    reset: () => write(name, undefined),
    mark: (mark) => record(controls, code(), mark),
    watch,
  };
}

export function followListing(controls: HTMLElement) {
  const listing = listingOf(controls);
  const status = role("status", controls);
  let act: ((action: Action) => void) | undefined;
  let shown = listing.original;

  watch(() => {
    if (act || listing.code() === shown) return;
    shown = listing.code();
    const edited = shown !== listing.original;
    const plain = make("pre", { textContent: shown, tabIndex: 0 });
    listing.holder.replaceChildren(...(edited ? [plain] : []));
    role("reset", controls).hidden = !edited;
    const isCell = !controls.closest(".starter");
    const note = isCell
      ? "Your version. The output is the book’s until you run it."
      : "Your version.";
    setText(status, edited ? note : "");
  });

  async function press(action: Action) {
    if (location.protocol === "file:" && action !== "edit" && action !== "reset") {
      return setText(status, FROM_DISK);
    }
    try {
      if (!act) setText(status, "Loading the editor…");
      await loadWorkbench();
    } catch (error) {
      return setText(status, (error as Error).message);
    }
    act ??= window.openWorkbench(listing);
    act(action);
  }

  for (const button of all("button", controls)) {
    button.onclick = () => void press(button.dataset.role as Action);
  }
}
