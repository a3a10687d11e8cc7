import { render } from "preact";

import { type Figure, Frame } from "../components/Frame.tsx";

/** esbuild bundles every file that this pattern matches, so the views need no list. */
const viewOf = (name: string) =>
  // oxlint-disable-next-line typescript/no-require-imports -- import() would be too late for the first paint
  (require(`../figures/${name}.tsx`) as { default: Figure<unknown, unknown> }).default;

/** Called by a script inside each figure, with the data that its chapter computed. */
function mountFigure(data: unknown) {
  const host = document.currentScript!.parentElement!;
  const live = host.appendChild(document.createElement("div"));
  live.className = "figure-live";
  render(<Frame host={host} figure={viewOf(host.dataset.figure!)} data={data} />, live);
}

Object.assign(window, { mountFigure });
document.documentElement.classList.add("explorable");
