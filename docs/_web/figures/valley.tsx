import { useMemo } from "preact/hooks";

import { fixed, range } from "../components/format.ts";
import type { Figure } from "../components/Frame.tsx";
import { columns, LineChart, type Series } from "../components/LineChart.tsx";
import { Readout } from "../components/Readout.tsx";
import { oneOf, useSettings, whole } from "../components/settings.ts";
import { Player, Slider } from "../components/Slider.tsx";

interface Path {
  places: number[][];
  objective: number[];
}

interface Data {
  contours: number[][][];
  least: number;
  sizes: number[];
  descent: Path[];
  newton: Path;
}

export default {
  hint: "Look for a step size with which descent keeps up with Newton’s method.",
  View({ data }) {
    const count = data.newton.places.length;
    const [{ size, steps }, set] = useSettings({
      size: oneOf(data.sizes, data.sizes[3]),
      steps: whole(count, 12),
    });
    const contours = useMemo(
      () => data.contours.map((line) => ({ ...columns(line), colour: "objective", thin: true })),
      [],
    );
    const methods = [
      { name: "descent", colour: "text", ...data.descent[data.sizes.indexOf(size)] },
      { name: "Newton", colour: "accent", ...data.newton },
    ];
    const paths = methods.map(({ name, colour, places }): Series => {
      const { x, y } = columns(places.slice(0, steps + 1));
      // Nothing of a zigzag lies under its lowest point.
      const label: Series["label"] =
        name === "Newton"
          ? { text: name, at: 1 }
          : { text: name, at: y.indexOf(Math.min(...y)), side: "below" };
      return {
        x,
        y,
        colour,
        dashed: name === "Newton",
        beads: true,
        dot: steps,
        label: steps ? label : undefined,
      };
    });
    return (
      <>
        <LineChart
          name="Contours of J, with the paths of descent and of Newton’s method"
          equalScales
          x={{ label: "a gentle direction", domain: [-2, 1] }}
          y={{ label: "the sharpest direction", domain: [-0.75, 0.75], ticks: [-0.5, 0, 0.5] }}
          series={[...contours, ...paths]}
          ring={{ x: 0, y: 0, text: "Θ⋆", side: "right" }}
        />
        <Readout
          items={[
            ...methods.map(({ name, colour, objective }): [string, string, string] => [
              `J, ${name}`,
              fixed(objective[steps], 3),
              colour,
            ]),
            ["least J", fixed(data.least, 3), "objective"],
          ]}
        />
        <Player
          label="steps"
          values={range(count)}
          value={steps}
          pause={250}
          onChange={(steps) => set({ steps })}
        />
        <Slider
          label="step size"
          values={data.sizes}
          value={size}
          onChange={(size) => set({ size })}
        />
      </>
    );
  },
} satisfies Figure<Data>;
