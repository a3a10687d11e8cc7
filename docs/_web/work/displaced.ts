/** The list of the work that a file has replaced, on the exercise list and on a homework sheet. */
import { ask, REFUSED, say } from "./dialogue.ts";
import { button, make, role } from "./dom.ts";
import type { Changes, Entries, Entry } from "./format.ts";
import type { Part } from "./marks.ts";
import { keepingDisplaced, originOf } from "./merge.ts";

interface Page {
  heading: string;
  remark: string;
  partNamed: (name: string) => Part;
  /** Undefined if there is no longer such a place. */
  titleOf: (name: string) => string | undefined;
  wordsOf: (name: string, entry: Entry) => string;
  read: () => Entries | Promise<Entries>;
  write: (changes: Changes) => boolean | Promise<boolean>;
}

/** Returns the function that shows the list, given all the work. */
export function displacedList(page: Page): (entries: Entries) => void {
  async function change(changes: Changes, done: string) {
    say((await page.write(changes)) ? done : REFUSED);
    role("import").focus(); // the button that was pressed has gone
  }

  function itemFor([name, entry]: [string, Entry]) {
    const origin = originOf(name)!;
    const title = page.titleOf(origin) ?? origin;
    const forgetting: Changes = new Map([[name, undefined]]);
    const putBack = async () => {
      const swap = keepingDisplaced(await page.read(), new Map([[origin, entry]]), page.partNamed);
      const rest = swap.size > 1 ? " What stood there is now kept below." : "";
      await change(new Map([...forgetting, ...swap]), `Put back “${title}”.${rest}`);
    };
    const remove = button("Remove", () =>
      ask(remove, `Remove this version of “${title}”? That cannot be undone.`, [
        "Remove it",
        () => change(forgetting, "That version has been removed."),
      ]),
    );
    const item = make("div", { role: "group", ariaLabel: title });
    item.append(
      make("p", { className: "orphan-name", textContent: title }),
      make("pre", { textContent: page.wordsOf(origin, entry), tabIndex: 0 }),
      ...(page.titleOf(origin) ? [button("Put back", putBack)] : []),
      remove,
    );
    return item;
  }

  let shown = "";
  return (entries) => {
    const displaced = [...entries].filter(([name]) => originOf(name));
    // Drawing them again would drop what the student is selecting to copy.
    const now = JSON.stringify(displaced);
    if (now === shown) return;
    shown = now;
    displaced.sort(([a], [b]) => originOf(a)!.localeCompare(originOf(b)!));
    const fold = make("details", { open: true });
    fold.append(
      make("summary", { textContent: `${page.heading} (${displaced.length})` }),
      make("p", { textContent: page.remark }),
      ...displaced.map(itemFor),
    );
    role("displaced").replaceChildren(...(displaced.length ? [fold] : []));
  };
}
