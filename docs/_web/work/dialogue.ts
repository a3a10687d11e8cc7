/** What the exercise list says and asks beneath its buttons. */
import { button, role } from "./dom";

export const counted = (count: number) => `${count} ${count === 1 ? "piece" : "pieces"} of work`;

export function say(words: string) {
  role("message").textContent = words;
  role("replies").replaceChildren();
}

/** Offer one action, or Cancel. The focus starts on something harmless, and ends on the opener. */
export function ask(
  opener: HTMLElement,
  question: string,
  [words, action]: [string, () => unknown],
  details: HTMLElement[] = [],
) {
  const reply = (label: string, act: () => unknown) =>
    button(label, () => {
      say("");
      act();
      opener.focus();
    });
  const cancel = reply("Cancel", () => say("Nothing was changed."));
  say(question);
  role("replies").append(...details, reply(words, action), cancel);
  (role("replies").querySelector("input") ?? cancel).focus();
}
