export const all = <Found extends HTMLElement>(selector: string, within: ParentNode = document) => [
  ...within.querySelectorAll<Found>(selector),
];

export const role = <Found extends HTMLElement>(name: string, within: ParentNode = document) =>
  within.querySelector<Found>(`[data-role="${name}"]`)!;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
) {
  return Object.assign(document.createElement(tag), properties);
}

export const button = (textContent: string, onclick: () => void) =>
  make("button", { type: "button", className: "work-button", textContent, onclick });

export function setData(element: HTMLElement, name: string, value: string | undefined) {
  if (value === undefined) delete element.dataset[name];
  else element.dataset[name] = value;
}

/** Leaves the same words alone, since a screen reader may announce each rewriting. */
export function setText(element: HTMLElement, text: string) {
  if (element.textContent !== text) element.textContent = text;
}
