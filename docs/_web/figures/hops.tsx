import { fixed } from "../components/format.ts";
import type { Figure } from "../components/Frame.tsx";
import { LineChart } from "../components/LineChart.tsx";
import { Readout } from "../components/Readout.tsx";
import { oneOf, useSettings } from "../components/settings.ts";
import { grid, Slider } from "../components/Slider.tsx";

interface Data {
  curvature: number;
  sizes: number[];
  /** For each step size, the start and then the place after each step. */
  places: number[][];
}

const ACROSS = grid(-2, 2, 20);

export default {
  hint: "Which step size lands in one hop? Which flies apart?",
  View({ data }) {
    const [{ size }, set] = useSettings({ size: oneOf(data.sizes, 0.44) });
    const places = data.places[data.sizes.indexOf(size)];
    const height = (a: number) => (data.curvature / 2) * a * a;
    return (
      <>
        <LineChart
          name="A parabola, and the hops of descent on it"
          x={{ label: "a", domain: [-2, 2] }}
          y={{ label: "height", domain: [0, height(2)] }}
          height={250}
          series={[
            { x: ACROSS, y: ACROSS.map(height), colour: "objective" },
            { x: places, y: places.map(height), colour: "text", thin: true, beads: true, dot: 0 },
          ]}
        />
        <Readout
          items={[
            ["factor", fixed(places[1] / places[0], 2)],
            [`a after ${places.length - 1} steps`, fixed(places.at(-1)!, 3)],
          ]}
        />
        <Slider
          label="step size"
          values={data.sizes}
          value={size}
          format={(value) => fixed(value, 2)}
          onChange={(size) => set({ size })}
        />
      </>
    );
  },
} satisfies Figure<Data>;
