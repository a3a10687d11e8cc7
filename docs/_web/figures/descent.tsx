import { Choice } from "../components/Choice";
import { fixed } from "../components/format";
import type { Figure } from "../components/Frame";
import { type Axis, LineChart } from "../components/LineChart";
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

export default {
  hint: "Play it from step 1 and watch the weights emerge. Then try each step size.",
  View({ data, large }) {
    const { sizes, steps, frames } = data;
    const [{ size, step }, set] = useSettings({
      size: oneOf(sizes, sizes[1]),
      step: oneOf(frames, frames[11]),
    });
    const [run, at] = [sizes.indexOf(size), steps.indexOf(step)];
    const theta = large?.twentieths[run][frames.indexOf(step)].map((row) => row.map((w) => w / 20));
    const curves = (all: number[][], colour: string) => [
      ...all.map((y) => ({ x: steps, y, colour: "faint", thin: true })),
      { x: steps, y: all[run], colour, dot: at },
    ];
    const shared = {
      x: {
        label: "step",
        domain: [1, steps.at(-1)!],
        log: true,
        ticks: [1, 10, 100, 1000],
      } satisfies Axis,
      cursor: step,
      onScrub: (to: number) => set({ step: nearest(frames, to) }),
    };
    const floor = {
      x: [1, steps.at(-1)!],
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
            name="J against the step"
            y={{ label: "J", domain: [400, 400_000], log: true, ticks: [1000, 10_000, 100_000] }}
            series={[
              { ...floor, label: { text: "least J", at: 0 } },
              ...curves(data.objective, "objective"),
            ]}
          />
          <LineChart
            {...shared}
            name="The mistakes against the step"
            y={{ label: "mistakes", domain: [60, 4000], log: true, ticks: [100, 300, 1000, 3000] }}
            series={curves(data.mistakes, "text")}
          />
        </div>
        <WeightPictures roomy theta={theta} limit={1.5} />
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
