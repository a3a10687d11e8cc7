/** What show_curve draws. A student's words may be of any length, so they go outside and wrap. */
import { LineChart } from "../components/LineChart.tsx";
import type { Picture } from "./protocol.ts";

const COLOURS = ["accent", "objective", "loss", "penalty", "text"];

export function Curve({ x, ys, names, x_axis, y_axis }: Picture & { kind: "curve" }) {
  const series = ys.map((y, i) => ({
    x,
    y: y.map((value) => value ?? NaN),
    colour: COLOURS[i % COLOURS.length],
    dashed: i % 2 === 1,
    dot: y.length === 1 ? 0 : undefined,
  }));
  const [low, high] = y_axis.domain.map((value) => value.toPrecision(3));
  const name = `A curve of ${y_axis.label} against ${x_axis.label}, between ${low} and ${high}`;
  return (
    <div class="own-curve">
      <div class="curve-key">
        {series.map(
          ({ colour, dashed }, i) =>
            names[i] && (
              <span class={dashed ? "dashed" : undefined} style={{ color: `var(--${colour})` }}>
                {names[i]}
              </span>
            ),
        )}
      </div>
      <div>{y_axis.label}</div>
      <LineChart
        name={name}
        x={{ ...x_axis, label: "", whole: x.every(Number.isInteger) }}
        y={{ ...y_axis, label: "" }}
        series={series}
        height={200}
      />
      <div class="x-label">{x_axis.label}</div>
    </div>
  );
}
