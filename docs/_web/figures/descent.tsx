import { Choice } from "../components/Choice";
import { fixed } from "../components/format";
import type { Figure } from "../components/Frame";
import { type Axis, LineChart } from "../components/LineChart";
import type { Side } from "../components/placement";
import { Readout } from "../components/Readout";
import { oneOf, useSettings } from "../components/settings";
import { nearest, Player } from "../components/Slider";
import { WeightPictures } from "../components/WeightPictures";

interface Data {
  sizes: number[];
  steps: number[];
  frames: number[];
  least: number;
  objective: number[][];
  mistakes: number[][];
}

interface Large {
  /** For each step size and frame, the reader, in twentieths. */
  twentieths: number[][][][];
}

/** For each walk, a step at which it is apart from the others, and the side that is free. */
const NAMED: [number, Side][] = [
  [150, "above right"],
  [15, "below left"],
  [10, "above right"],
  [150, "above"],
];

export default {
  hint: "Press Play to start from step 0, and watch the weights emerge. Then try each step size.",
  View({ data, large }) {
    const { sizes, steps, frames } = data;
    const [{ size, step }, set] = useSettings({
      size: oneOf(sizes, sizes[1]),
      step: oneOf(frames, 100),
    });
    const [run, at] = [sizes.indexOf(size), steps.indexOf(step)];
    const theta = large?.twentieths[run][frames.indexOf(step)].map((row) => row.map((w) => w / 20));
    const walks = (all: number[][], colour: string) =>
      all.map((y, n) =>
        n === run ? { x: steps, y, colour, dot: at } : { x: steps, y, colour: "muted", thin: true },
      );
    const named = walks(data.objective, "objective").map((walk, n) => ({
      ...walk,
      label: { text: String(sizes[n]), at: steps.indexOf(NAMED[n][0]), side: NAMED[n][1] },
    }));
    const shared = {
      x: {
        label: "step",
        domain: [0, steps.at(-1)!],
        log: true,
        ticks: [0, 1, 10, 100, 1000],
      } satisfies Axis,
      cursor: step,
      onScrub: (to: number) => set({ step: nearest(frames, to) }),
    };
    const floor = {
      x: [0, steps.at(-1)!],
      y: [data.least, data.least],
      colour: "muted",
      thin: true,
      dashed: true,
    };
    return (
      <>
        <div class="pair">
          <LineChart
            {...shared}
            name="J against the step, for each step size"
            phoneHeight={200}
            y={{
              label: "J, for each step size",
              domain: [400, 400_000],
              log: true,
              ticks: [1000, 10_000, 100_000],
            }}
            series={[{ ...floor, label: { text: "least J", at: 0 } }, ...named]}
          />
          <LineChart
            {...shared}
            name="The mistakes against the step"
            phoneHeight={120}
            y={{ label: "mistakes", domain: [60, 4000], log: true, ticks: [100, 1000] }}
            series={walks(data.mistakes, "text")}
          />
        </div>
        <div class="squat">
          <WeightPictures roomy theta={theta} limit={1.5} />
        </div>
        <Readout
          items={[
            ["J", fixed(data.objective[run][at], 2), "objective"],
            ["mistakes", fixed(data.mistakes[run][at])],
          ]}
        />
        <Player
          label="step"
          values={frames}
          value={step}
          format={fixed}
          pause={350}
          onChange={(step) => set({ step })}
        />
        <Choice label="step size" values={sizes} value={size} onChange={(size) => set({ size })} />
      </>
    );
  },
} satisfies Figure<Data, Large>;
