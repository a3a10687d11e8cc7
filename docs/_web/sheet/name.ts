/** The name box, and the question that a second name raises. */
import { onPress, role, setText } from "../work/dom.ts";
import { watch, write } from "../work/storage.ts";
import {
  CANNOT_SET_ASIDE,
  handOver,
  hasWork,
  hasWorkAside,
  isStudent,
  STUDENT,
  student,
} from "./sittings.ts";
import { identity } from "./student.ts";

const input = role<HTMLInputElement>("student");
const question = role("second-name");
const typed = () => input.value.replace(/\s+/g, " ").trim();
const greet = (words: string) => setText(role("greeting"), words);

function showName() {
  const name = (input.value = student());
  question.hidden = true;
  role("exercises").hidden = !name;
  setText(role("printed-name"), name);
  const advice = role("variants") ? " It picks your numbers, so check it before you begin." : "";
  greet(name && `This sheet is for “${name}”.${advice} If that is not you, type your own name.`);
}

function giveTo(name: string) {
  if (handOver(name)) return;
  showName();
  greet(CANNOT_SET_ASIDE);
}

/** False while it is not settled whose sheet this is. */
export function confirmName(): boolean {
  const text = typed();
  if (!identity(text)) {
    showName();
    if (!student()) greet("Give your name or number first.");
  } else if (!isStudent(text) && hasWorkAside(text)) {
    giveTo(text);
  } else if (isStudent(text) || !student() || !hasWork()) {
    if (text !== student()) write(STUDENT, { text });
    showName();
  } else {
    question.hidden = false;
    role("exercises").hidden = true;
    greet(`The work here was done as “${student()}”. Is “${text}” the same person?`);
  }
  return !!student() && !!question.hidden;
}

export function followName() {
  input.onchange = confirmName;
  // Not by the form's submit, which a course site's frame may block.
  onPress(role("confirm-name"), confirmName);
  input.onkeydown = ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) confirmName();
  };
  const replies = {
    "same-student": () => write(STUDENT, { text: typed() }),
    "another-student": () => giveTo(typed()),
    "keep-name": showName,
  };
  for (const [name, reply] of Object.entries(replies)) {
    onPress(role(name), () => {
      // The box may have been changed again since the question was put.
      if (name === "keep-name" || !confirmName()) reply();
      input.focus();
    });
  }
  let shown: string | undefined;
  watch(() => {
    if (student() !== shown && (student() || shown !== undefined)) showName();
    shown = student();
  });
}
