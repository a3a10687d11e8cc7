/** The script of the teacher's report. */
import "../styles/desk.css";

import { render } from "preact";
import { DATA } from "../desk/data.ts";
import { Desk } from "../desk/Desk.tsx";
import { keeping, view } from "../desk/keeping.ts";

const FIELD = "textarea, select, input:not([type=checkbox])";

keeping.onChange = () => {
  render(<Desk />, document.querySelector("#desk")!);
  document.querySelector<HTMLElement>("#findings")!.hidden = view.exercise in DATA.exercises;
  document.body.classList.toggle("nameless", view.hidesNames);
};
keeping.onChange();

// Each control names its own keys. In a field, Enter and Escape only leave it.
addEventListener("keydown", (event) => {
  const [{ key }, target] = [event, event.target as HTMLElement];
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (target.matches(FIELD)) {
    if (key !== "Escape" && (key !== "Enter" || event.shiftKey)) return;
    target.blur();
  } else {
    if (key === "Enter" && target.matches("button, summary")) return;
    const control = document.querySelector<HTMLElement>(`[data-keys~="${CSS.escape(key)}"]`);
    if (!control) return;
    // A key that is held down must not mark the whole class.
    if (event.repeat && !key.startsWith("Arrow")) return event.preventDefault();
    if (control.matches(FIELD)) control.focus();
    else control.click();
  }
  event.preventDefault();
});

// After a click, Enter should mean "done", and not that button again.
addEventListener("click", ({ detail, target }) => {
  if (detail) (target as HTMLElement).closest("button")?.blur();
});
