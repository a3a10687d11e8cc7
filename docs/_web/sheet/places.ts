/** The sheet's numbers, answer boxes and text boxes. Nothing here knows a right answer. */
import { boxOf } from "../answers/boxes.ts";
import { inWords } from "../answers/choices.ts";
import { showNumbers } from "../answers/pieces.ts";
import { readings } from "../answers/reading.ts";
import { all, role, setText } from "../work/dom.ts";
import { partOf } from "../work/exercises.ts";
import type { Entry } from "../work/format.ts";
import type { Part } from "../work/marks.ts";
import { read, watch, write } from "../work/storage.ts";
import { student } from "./sittings.ts";
import { variantFor } from "./student.ts";

export const SHEET = document.body.dataset.sheet!;

interface Variant {
  id: string;
  pieces: string[];
}

export function followNumbers(exercise: HTMLElement) {
  const listed = role("variants", exercise)?.textContent;
  if (!listed) return;
  const variants = JSON.parse(listed) as Variant[];
  watch(() => {
    if (!student()) return;
    const { id, pieces } = variants[variantFor(student(), SHEET, exercise.id, variants.length)];
    if (exercise.dataset.variant !== id) showNumbers(exercise, pieces);
    exercise.dataset.variant = id;
  });
}

const STALE =
  "Your numbers have changed since you gave this. Work it again; if it stands, enter it again.";

/** How a reply will be read, and whether anything is amiss with it. */
function remarkOn(question: HTMLElement, text: string, seal?: string): [string?, string?] {
  if (!text.trim()) return [];
  if (seal !== question.closest<HTMLElement>(".exercise")!.dataset.variant) return ["stale", STALE];
  if (question.matches("fieldset")) return [];
  const found = readings(text, "whole" in question.dataset);
  if (!found.length) {
    return ["unreadable", "The marker cannot read this. Write it like 0.25, 1/4 or 3*ln(2)."];
  }
  const numbers = found.map(({ value }) => String(Number(value.toPrecision(12))));
  return [undefined, `Read as ${numbers.join(" or ").replaceAll("-", "−")}.`];
}

export function followAnswer(question: HTMLElement) {
  const name = question.dataset.work!;
  const exercise = question.closest<HTMLElement>(".exercise")!;
  let isTyping = false;
  const keep = (typing: boolean) => () => {
    isTyping = typing;
    write(name, box.reply() ? { text: box.reply(), seal: exercise.dataset.variant } : undefined);
  };
  const box: ReturnType<typeof boxOf> = boxOf(question, keep(true), keep(false));
  function show() {
    const { text = "", seal } = read(name) ?? {};
    // Half a formula is unreadable, and no news.
    box.show(text, ...(isTyping ? [] : remarkOn(question, text, seal)));
  }
  // A choice that is made again fires no input, but is meant for these numbers.
  for (const option of all("[type=radio]", question)) option.onclick = keep(false);
  question.addEventListener("focusout", () => {
    isTyping = false;
    show();
  });
  watch(show);
}

export function followProof(box: HTMLTextAreaElement) {
  const name = box.dataset.work!;
  box.oninput = () => write(name, box.value ? { text: box.value } : undefined);
  watch(() => {
    const text = read(name)?.text ?? "";
    if (box.value !== text) box.value = text;
    setText(role("printed-proof", box.parentElement!), text);
  });
}

/** The exercise's number and, unless it is all of them, which of its marked parts are meant. */
export function partsWhere(exercise: HTMLElement, applies: (part: HTMLElement) => boolean) {
  const parts = all("[data-work]:not(.scratch *)", exercise);
  const questions = all(".question", exercise);
  const names = parts.filter(applies).map((part) => {
    if (!questions.includes(part)) return part.matches("textarea") ? "argument" : "code";
    return questions.length > 1 ? `answer ${questions.indexOf(part) + 1}` : "answer";
  });
  const which = names.length < parts.length ? ` (${names.join(", ")})` : "";
  return names.length ? exercise.dataset.number! + which : undefined;
}

const placeNamed = (name: string) => all("[data-work]").find((each) => each.dataset.work === name);

export function partNamed(name: string): Part {
  const place = placeNamed(name);
  return place ? partOf(place) : { name };
}

export function titleOf(name: string): string | undefined {
  const place = placeNamed(name);
  const exercise = place?.closest<HTMLElement>(".exercise");
  if (!exercise) return undefined;
  const which = partsWhere(exercise, (part) => part === place);
  return `Exercise ${which ?? `${exercise.dataset.number} (code)`}`;
}

/** An entry as the student knows it: a choice is saved as its key. */
export function wordsOf(name: string, { text }: Entry): string {
  const options = [...(placeNamed(name)?.querySelectorAll("label") ?? [])].flatMap((shown) => {
    const label = shown.cloneNode(true) as HTMLElement;
    // KaTeX writes each formula three times over.
    for (const repeat of all(".katex-html, annotation", label)) repeat.remove();
    const words = label.textContent.trim();
    return all<HTMLInputElement>("input", label).map(({ value }): [string, string] => [
      value,
      words,
    ]);
  });
  return inWords(text, options);
}
