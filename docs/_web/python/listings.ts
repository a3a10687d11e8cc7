/** Cells, starters and experiments, until a click calls for the editor. */
import { type Code, keptCode } from "../work/code.ts";
import { all, make, onPress, role, setData, setText } from "../work/dom.ts";
import type { Cell } from "./protocol.ts";

export type Action = "run" | "edit" | "check" | "try" | "stop" | "reset" | "undo";

/** All that the workbench, which is bundled apart, knows of the page and its storage. */
export interface Listing {
  controls: HTMLElement;
  /** Holds the student's version of the code. */
  holder: HTMLElement;
  code: Code;
  /** This cell, after every runnable cell above it. */
  cells: () => Cell[];
  /** Say how the code stands, as opposed to how a run went. */
  showStanding: () => void;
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
  const code = keptCode(controls, original);
  if (name.startsWith("cell/")) {
    cells.push(() => ({ name: name.split("/").at(-1)!, code: code.text() }));
  }
  const above = [...cells];
  const holder = make("div", { className: "own-code" });
  controls.before(holder);
  return {
    controls,
    holder,
    code,
    cells: () => above.map((cell) => cell()),
    showStanding() {
      setData(controls, "mark", code.mark());
      setText(role("status", controls), standing(code));
    },
  };
}

function standing(code: Code): string {
  if (code.mark() === "right") return "Right. This code passed its check.";
  if (code.mark()) return "This code failed its last check. Check it again to see why.";
  if (!code.isEdited()) return code.canUndo() ? "As the book has it. Undo returns your code." : "";
  const words = code.examples ? "Your version, not yet checked." : "Your version.";
  return code.canUndo() ? `${words} Undo swaps it with your other one.` : words;
}

export function followListing(controls: HTMLElement) {
  const listing = listingOf(controls);
  const { code, holder } = listing;
  const status = role("status", controls);
  let act: ((action: Action) => void) | undefined;

  code.watch(() => {
    role("undo", controls).hidden = !code.canUndo();
    if (act) return;
    // Stop comes and goes with Reset, so that Reset is always in the same place.
    role("stop", controls).hidden = role("reset", controls).hidden =
      !code.isEdited() && !code.canUndo();
    if (code.isEdited()) {
      const plain = holder.querySelector("pre") ?? holder.appendChild(make("pre", { tabIndex: 0 }));
      setText(plain, code.text());
    } else {
      holder.replaceChildren();
    }
    if (code.isEdited() && controls.closest(".cell")) {
      setText(status, "Your version. The output is the book’s until you run it.");
    } else {
      listing.showStanding();
    }
  });

  async function press(action: Action) {
    if (location.protocol === "file:" && ["run", "try", "check"].includes(action)) {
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
    onPress(button, () => press(button.dataset.role as Action));
  }
}
