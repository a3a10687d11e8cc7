/** Bring an answer box, or a set of choices, to life. */
import { all, role, setData, setText } from "../work/dom.ts";
import { record } from "../work/exercises.ts";
import { read, watch, write } from "../work/storage.ts";
import { keysIn, replyOf } from "./choices.ts";
import { type Key, verdictOn } from "./verdict.ts";

/** A question's one box, or its several choices, as one piece of text. */
export function boxOf(question: HTMLElement, onInput: () => void, onEnter: () => void) {
  const inputs = all<HTMLInputElement>('[data-role="answer"]', question);
  const isChoice = inputs[0].type !== "text";
  for (const input of inputs) {
    input.oninput = onInput;
    input.onkeydown = (event) => {
      if (event.key === "Enter" && !event.isComposing) onEnter();
    };
  }
  return {
    reply: () =>
      isChoice
        ? replyOf(inputs.filter((each) => each.checked).map((each) => each.value))
        : inputs[0].value,
    show: (text: string, state?: string, words = "") => {
      for (const input of inputs) {
        if (isChoice) input.checked = keysIn(text).includes(input.value);
        else if (input.value !== text) input.value = text;
      }
      setData(question, "state", state);
      setText(role("feedback", question), words);
    },
  };
}

export function followQuestion(question: HTMLElement) {
  const name = question.dataset.work!;
  const key = JSON.parse(question.dataset.key!) as Key;
  const keep = () => write(name, reply() ? { text: reply() } : undefined);
  const check = () => record(question, { text: reply(), mark: verdictOn(reply(), key).mark });
  const { reply, show }: ReturnType<typeof boxOf> = boxOf(question, keep, check);

  // Something may have been typed before this script arrived.
  if (reply() && !read(name)) keep();
  // A rebuilt book may have another key.
  const kept = read(name);
  if (kept?.mark) {
    const { mark } = verdictOn(kept.text, key);
    if (mark !== kept.mark) write(name, { ...kept, mark });
  }

  role("check", question).onclick = check;
  watch(() => {
    const { text = "", mark } = read(name) ?? {};
    const verdict = mark && verdictOn(text, key);
    show(text, verdict?.mark, verdict?.words);
  });
}
