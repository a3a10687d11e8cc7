/** "Try other numbers". The boxes of the first numbers, and what they have saved, are set aside. */
import { loadData } from "../frame/loading.ts";
import { all, make, onPress, role, setData, setText } from "../work/dom.ts";
import { boxOf } from "./boxes.ts";
import { showNumbers } from "./pieces.ts";
import { type Key, verdictOn } from "./verdict.ts";

/** exercises/other_numbers.py is the other end. */
interface Variant {
  pieces: string[];
  keys: Key[];
  answers: string[];
}

function practise(question: HTMLElement, key: Key, exercise: HTMLElement) {
  function check() {
    const { mark, words } = verdictOn(box.reply(), key);
    box.show(box.reply(), mark, words);
    setData(exercise, "state", mark);
  }
  const box: ReturnType<typeof boxOf> = boxOf(question, () => box.show(box.reply()), check);
  box.show("");
  question.dataset.key = JSON.stringify(key);
  role("check", question).onclick = check;
}

export function offerOtherNumbers(controls: HTMLElement) {
  const exercise = controls.closest<HTMLElement>(".exercise")!;
  const solution = exercise.nextElementSibling?.closest<HTMLDetailsElement>(".solution");
  const changing = () => all(".question, .drawn:not(.question *)", exercise);
  const first = changing();
  const [other, back] = [role("other-numbers", controls), role("first-numbers", controls)];
  const yours = make("p", { className: "your-answers" });
  let variants: Variant[] | undefined;
  let turns = 0;

  function change(parts: HTMLElement[], isPractice: boolean, words: string) {
    changing().forEach((part, place) => part.replaceWith(parts[place]));
    setData(exercise, "practice", isPractice ? "" : undefined);
    const states = isPractice ? [] : first.map((part) => part.dataset.state).filter(Boolean);
    setData(exercise, "state", states.find((state) => state !== "right") ?? states[0]);
    setText(role("practice", controls), words);
    back.hidden = !isPractice;
    yours.remove();
    if (exercise.getBoundingClientRect().top < 0) exercise.scrollIntoView();
  }

  onPress(other, async () => {
    variants ??= await loadData<Variant[]>(controls.dataset.numbers!);
    if (!variants) return setText(role("practice", controls), "They did not load. Try again.");
    const place = turns++ % variants.length;
    const { pieces, keys, answers } = variants[place];
    change(
      first.map((part) => part.cloneNode(true) as HTMLElement),
      true,
      `Set ${place + 1} of ${variants.length}, for practice. These answers are not saved.`,
    );
    showNumbers(exercise, pieces);
    all(".question", exercise).forEach((question, at) => practise(question, keys[at], exercise));
    yours.textContent = `Your numbers give ${answers.join("; ")}. What follows works the first numbers.`;
    solution?.firstElementChild!.after(yours);
    solution?.removeAttribute("open");
  });
  onPress(back, () => {
    change(first, false, "");
    other.focus({ preventScroll: true });
  });
}
