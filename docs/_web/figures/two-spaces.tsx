import { useMemo } from "preact/hooks";

import { fixed, signed } from "../components/format.ts";
import { argmax, scores, softmax } from "../components/forward.ts";
import type { Figure } from "../components/Frame.tsx";
import { LineChart } from "../components/LineChart.tsx";
import { PixelGrid } from "../components/PixelGrid.tsx";
import { ProbabilityBars } from "../components/ProbabilityBars.tsx";
import { Readout } from "../components/Readout.tsx";
import { oneOf, useSettings, whole } from "../components/settings.ts";
import { grid, nearest, Slider } from "../components/Slider.tsx";

interface Data {
  theta: number[][];
  image: number[];
  label: number;
  pixel: number;
  nudge: number;
}

const INKS = grid(0, 1, 16);
const NUDGES = grid(-3, 3, 10);

export default {
  hint: "Move one slider, then the other. Then pick a blank pixel and try again.",
  View({ data }) {
    const { label } = data;
    const [state, set] = useSettings({
      moves: oneOf(["image", "reader"], "reader"),
      pixel: whole(64, data.pixel),
      ink: oneOf(INKS, data.image[data.pixel]),
      nudge: oneOf(NUDGES, data.nudge),
    });
    const { moves, pixel } = state;
    const [ownInk, ownWeight] = [data.image[pixel], data.theta[label][1 + pixel]];
    const ink = moves === "image" ? state.ink : ownInk;
    const nudge = moves === "reader" ? state.nudge : 0;

    const inked = (value: number) => data.image.with(pixel, value);
    const nudged = (by: number) =>
      data.theta.with(label, data.theta[label].with(1 + pixel, ownWeight + by));
    const answer = (value: number, by: number) => softmax(scores(nudged(by), inked(value)));
    const p = answer(ink, nudge);

    const spaces = [
      {
        title: "Image space",
        point: "x",
        use: "using",
        picture: { name: "The image", values: inked(ink) },
        slider: { label: "ink", values: INKS, value: ink, format: (v: number) => fixed(v, 2) },
        move: (value: number) => set({ moves: "image", ink: value }),
        axis: `ink in pixel ${pixel}`,
        curve: useMemo(() => INKS.map((value) => answer(value, 0)[label]), [pixel]),
        start: ownInk,
      },
      {
        title: "Reader space",
        point: "Θ",
        use: "teaching",
        picture: {
          name: `The weights for ${label}`,
          values: nudged(nudge)[label].slice(1),
          limit: 4,
        },
        slider: {
          label: "weight",
          values: NUDGES,
          value: nudge,
          format: (v: number) => signed(v, 1),
        },
        move: (by: number) => set({ moves: "reader", nudge: by }),
        axis: "change in its weight",
        curve: useMemo(() => NUDGES.map((by) => answer(ownInk, by)[label]), [pixel]),
        start: 0,
      },
    ];
    return (
      <>
        <div class="pair abreast">
          {spaces.map(({ slider, start, curve, move, ...space }) => {
            const { values, value } = slider;
            const moved = Math.abs(value - start);
            return (
              <div class={moved ? "space moved" : "space"}>
                <div class="space-head">
                  <PixelGrid
                    {...space.picture}
                    selected={pixel}
                    onSelect={(pixel) => set({ pixel, ink: data.image[pixel] })}
                  />
                  <div>
                    <div class="whereabouts">
                      <b>{space.title}</b>
                      <span data-value={space.title}>
                        {space.point} {moved ? `has moved by ${fixed(moved, 2)}` : "is held still"}
                      </span>
                      <i>{moved ? `This is ${space.use}.` : ""}</i>
                    </div>
                  </div>
                </div>
                <LineChart
                  name={`The probability of ${label} against ${space.axis}`}
                  height={165}
                  phoneHeight={140}
                  x={{ label: space.axis, domain: [values[0], values.at(-1)!] }}
                  y={{ label: `probability of ${label}`, domain: [0, 1], ticks: [0, 0.5, 1] }}
                  series={[
                    {
                      x: values,
                      y: curve,
                      colour: moved ? "accent" : "muted",
                      dot: values.indexOf(value),
                    },
                  ]}
                  onScrub={(to) => move(nearest(values, to))}
                  ring={{ x: start, y: curve[values.indexOf(start)] }}
                />
                <Slider {...slider} onChange={move} />
              </div>
            );
          })}
        </div>
        <div class="beside">
          <Readout items={[["read as", String(argmax(p))]]} />
          <ProbabilityBars p={p} label={label} />
        </div>
      </>
    );
  },
} satisfies Figure<Data>;
