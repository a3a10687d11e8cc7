export const all = <Found extends HTMLElement>(selector: string, within: ParentNode = document) => [
  ...within.querySelectorAll<Found>(selector),
];

export const role = <Found extends HTMLElement>(name: string, within: ParentNode = document) =>
  within.querySelector<Found>(`[data-role="${name}"]`)!;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

/** The second click of a double click is dropped: by then it may mean something else. */
export function onPress(element: HTMLElement, action: () => unknown) {
  element.onclick = (event) => {
    if (event.detail < 2) action();
  };
}

export function button(textContent: string, action: () => unknown) {
  const made = make("button", { type: "button", className: "work-button", textContent });
  onPress(made, action);
  return made;
}

/** Make a change above an element, and scroll so that the element stays under the pointer. */
export function holdInPlace(element: HTMLElement, change: () => void) {
  const { top } = element.getBoundingClientRect();
  change();
  scrollBy({ top: element.getBoundingClientRect().top - top, behavior: "instant" });
}

export function setData(element: HTMLElement, name: string, value: string | undefined) {
  if (value === undefined) delete element.dataset[name];
  else element.dataset[name] = value;
}

/** Leaves the same words alone, since a screen reader may announce each rewriting. */
export function setText(element: HTMLElement, text: string) {
  if (element.textContent !== text) element.textContent = text;
}
