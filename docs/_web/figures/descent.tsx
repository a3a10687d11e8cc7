import { Choice } from "../components/Choice.tsx";
import { fixed } from "../components/format.ts";
import type { Figure } from "../components/Frame.tsx";
import { type Axis, LineChart, Sample, type Stroke } from "../components/LineChart.tsx";
import { Readout } from "../components/Readout.tsx";
import { oneOf, useSettings } from "../components/settings.ts";
import { nearest, Player } from "../components/Slider.tsx";
import { WeightPictures } from "../components/WeightPictures.tsx";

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

/** The walks cross too often to be named on the chart, so their buttons are its key. */
const STROKES: Stroke[] = [{ dotted: true }, { dashed: true }, {}, { thin: true }];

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
    const others = data.objective.flatMap((y, n) =>
      n === run ? [] : [{ x: steps, y, colour: "muted", ...STROKES[n] }],
    );
    const chosen = { x: steps, dot: at, ...STROKES[run] };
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
        <Choice
          label="step size"
          values={sizes}
          value={size}
          show={(each) => (
            <>
              {each}
              <Sample {...STROKES[sizes.indexOf(each)]} />
            </>
          )}
          onChange={(size) => set({ size })}
        />
        <div class="pair">
          <LineChart
            {...shared}
            name="J against the step, for each step size"
            phoneHeight={200}
            y={{
              label: "J",
              domain: [400, 400_000],
              log: true,
              ticks: [1000, 10_000, 100_000],
            }}
            series={[
              { ...floor, label: { text: "least J", at: 0 } },
              ...others,
              { ...chosen, y: data.objective[run], colour: "objective" },
            ]}
          />
          <LineChart
            {...shared}
            name="The mistakes against the step"
            phoneHeight={120}
            y={{ label: "mistakes", domain: [60, 4000], log: true, ticks: [100, 1000] }}
            series={[{ ...chosen, y: data.mistakes[run], colour: "text" }]}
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
      </>
    );
  },
} satisfies Figure<Data, Large>;
