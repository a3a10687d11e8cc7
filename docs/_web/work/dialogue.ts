/** What the exercise list, or a homework sheet, says and asks beneath its buttons. */
import { button, onPress, role } from "./dom.ts";

export const counted = (count: number) => `${count} ${count === 1 ? "piece" : "pieces"} of work`;

export const REFUSED = "The browser’s storage is blocked or full. Nothing was changed.";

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

export function onFileChosen(take: (file: File) => Promise<unknown>) {
  const picker = role<HTMLInputElement>("file");
  onPress(role("import"), () => picker.click());
  picker.onchange = () => {
    const [file] = picker.files!;
    picker.value = ""; // so that the same file can be chosen again
    if (file) take(file).catch((error: Error) => say(`${error.message} Nothing was changed.`));
  };
}
