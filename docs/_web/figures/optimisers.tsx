import { useMemo } from "preact/hooks";

import { fixed, range } from "../components/format.ts";
import type { Figure } from "../components/Frame.tsx";
import { columns, LineChart, Sample, type Stroke } from "../components/LineChart.tsx";
import { oneOf, useSettings, whole } from "../components/settings.ts";
import { Player, Slider } from "../components/Slider.tsx";

interface Run {
  places: number[][];
  gaps: number[];
}

interface Data {
  contours: number[][][];
  sizes: number[];
  betas: number[];
  /** For each batch size; and within it, for each β. */
  sgd: Run[];
  momentum: Run[][];
  adam: Run[];
}

export default {
  hint: "Raise β with the largest batch, and then with the smallest.",
  View({ data }) {
    const { sizes, betas } = data;
    const count = data.sgd[0].places.length;
    const [{ batch, beta, steps }, set] = useSettings({
      batch: oneOf(sizes, sizes[2]),
      beta: oneOf(betas, betas[2]),
      steps: whole(count, 20),
    });
    const contours = useMemo(
      () => data.contours.map((line) => ({ ...columns(line), colour: "objective", thin: true })),
      [],
    );
    const n = sizes.indexOf(batch);
    const methods: (Run & Stroke & { name: string; colour: string })[] = [
      { name: "SGD", colour: "text", ...data.sgd[n] },
      {
        name: "momentum",
        colour: "accent",
        dashed: true,
        ...data.momentum[n][betas.indexOf(beta)],
      },
      { name: "Adam", colour: "muted", dotted: true, ...data.adam[n] },
    ];
    const epochs = range(methods[0].gaps.length);
    return (
      <>
        <div class="pair lopsided">
          <LineChart
            name="Contours of J, with the paths of SGD, momentum and Adam"
            equalScales
            x={{ label: "a gentle direction", domain: [-2, 1] }}
            y={{ label: "the sharpest direction", domain: [-0.75, 0.75], ticks: [-0.5, 0, 0.5] }}
            series={[
              ...contours,
              ...methods.map((each) => ({
                ...each,
                ...columns(each.places.slice(0, steps + 1)),
                dot: steps,
              })),
            ]}
            ring={{ x: 0, y: 0 }}
          />
          <LineChart
            name="The gap against the epoch, for each method"
            height={230}
            phoneHeight={160}
            x={{ label: "epoch", domain: [0, epochs.length - 1], whole: true }}
            y={{
              label: "gap (its last value is below)",
              domain: [5, 10_000],
              log: true,
              ticks: [10, 100, 1000],
            }}
            series={methods.map((each) => ({ ...each, x: epochs, y: each.gaps }))}
          />
        </div>
        <div role="status">
          <dl class="readout">
            {methods.map((each) => (
              <div style={{ color: `var(--${each.colour})` }}>
                <dt>{each.name}</dt>
                <dd data-value={each.name}>
                  <Sample {...each} /> {fixed(each.gaps.at(-1)!)}
                </dd>
              </div>
            ))}
          </dl>
        </div>
        <Slider
          label="batch size"
          values={sizes}
          value={batch}
          format={fixed}
          onChange={(batch) => set({ batch })}
        />
        <Slider label="β" values={betas} value={beta} onChange={(beta) => set({ beta })} />
        <Player
          label="steps"
          values={range(count)}
          value={steps}
          pause={200}
          onChange={(steps) => set({ steps })}
        />
      </>
    );
  },
} satisfies Figure<Data>;
