import { render } from "preact";

import { type Figure, Frame } from "../components/Frame";
import { commonShift } from "../figures/common-shift";
import { confusion } from "../figures/confusion";
import { descent } from "../figures/descent";
import { dotProduct } from "../figures/dot-product";
import { imageGradient } from "../figures/image-gradient";
import { lambda } from "../figures/lambda";
import { objectiveLine } from "../figures/objective-line";
import { oneLoss } from "../figures/one-loss";
import { pad } from "../figures/pad";
import { perceptron } from "../figures/perceptron";
import { scaling } from "../figures/scaling";
import { simplex } from "../figures/simplex";
import { staircase } from "../figures/staircase";
import { twoSpaces } from "../figures/two-spaces";
import { valley } from "../figures/valley";

const FIGURES: Record<string, unknown> = {
  pad,
  "dot-product": dotProduct,
  "two-spaces": twoSpaces,
  staircase,
  scaling,
  "one-loss": oneLoss,
  "common-shift": commonShift,
  "objective-line": objectiveLine,
  confusion,
  perceptron,
  simplex,
  "image-gradient": imageGradient,
  descent,
  valley,
  lambda,
};

/** Called by a script inside each figure, with the data that its chapter computed. */
function mountFigure(data: unknown) {
  const host = document.currentScript!.parentElement!;
  const live = host.appendChild(document.createElement("div"));
  live.className = "figure-live";
  const figure = FIGURES[host.dataset.figure!] as Figure<unknown, unknown>;
  render(<Frame host={host} figure={figure} data={data} />, live);
}

Object.assign(window, { mountFigure });
document.documentElement.classList.add("explorable");
