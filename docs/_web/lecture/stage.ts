// A stage gives one figure the whole window: on its own page, or while it is presented.
import { make } from "../work/dom.ts";

/** Keeps an explorable figure as large as the stage allows. A static one needs only styles. */
export function fit(stage: HTMLElement): ResizeObserver | undefined {
  const room = stage.querySelector<HTMLElement>(".stage-room")!;
  const live = room.querySelector<HTMLElement>(".figure-live");
  if (!live) return;
  const measure = () => {
    const scales = [room.clientWidth / live.offsetWidth, room.clientHeight / live.offsetHeight];
    room.style.setProperty("--fit", String(Math.min(...scales)));
  };
  const observer = new ResizeObserver(measure);
  observer.observe(room);
  observer.observe(live);
  return observer;
}

/** Without the whole screen, which an iPhone or a frame may refuse, the stage fills the window. */
function fillScreen(stage: HTMLElement) {
  if (document.fullscreenEnabled) stage.requestFullscreen().catch(() => {});
  // So that the arrow keys work the figure at once.
  const control = ['input[type="range"]', 'input:checked, [tabindex="0"]']
    .map((kind) => stage.querySelector<HTMLElement>(kind))
    .find(Boolean);
  control?.focus();
}

const relabel = (button: HTMLElement, presenting: boolean) =>
  (button.textContent = presenting ? "Leave" : "Present");

/** For a figure's own page, which is a stage already. */
export function presentPage(stage: HTMLElement, button: HTMLElement) {
  button.hidden = !document.fullscreenEnabled;
  button.onclick = () =>
    document.fullscreenElement ? void document.exitFullscreen() : fillScreen(stage);
  stage.onfullscreenchange = () => relabel(button, document.fullscreenElement === stage);
}

/** Lends a chapter's figure and its tools to a dialog. They are moved, so their state is kept. */
export function present(figure: HTMLElement, tools: HTMLElement, button: HTMLElement) {
  const lent = [figure.querySelector<HTMLElement>("[data-figure], .figure-static")!, tools];
  // Stand-ins of the same size keep the page behind from moving.
  const standIns = lent.map((part) => {
    const standIn = part.cloneNode() as HTMLElement;
    standIn.removeAttribute("data-figure");
    standIn.style.height = `${part.getBoundingClientRect().height}px`;
    return standIn;
  });
  lent.forEach((part, n) => part.replaceWith(standIns[n]));

  const box = (className: string, ...parts: HTMLElement[]) => {
    const made = make("div", { className });
    made.append(...parts);
    return made;
  };
  const { title } = tools.dataset;
  const heading = make("p", { className: "stage-title", textContent: title });
  const stage = box("stage", box("stage-room", lent[0]), box("stage-bar", heading, tools));
  const dialog = make("dialog", { className: "presenting", ariaLabel: title });
  dialog.append(stage);
  figure.prepend(dialog);
  relabel(button, true);
  dialog.showModal();
  const fitting = fit(stage);
  button.focus();
  fillScreen(stage);

  // In full screen, the browser keeps Escape for itself.
  stage.onfullscreenchange = () => document.fullscreenElement ?? dialog.close();
  dialog.onclose = () => {
    fitting?.disconnect();
    standIns.forEach((standIn, n) => standIn.replaceWith(lent[n]));
    dialog.remove(); // which also ends full screen
    relabel(button, false);
    button.focus({ preventScroll: true });
  };
}
