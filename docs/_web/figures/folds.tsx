import { useMemo } from "preact/hooks";

import { Choice } from "../components/Choice.tsx";
import { fixed, range } from "../components/format.ts";
import { scores, softmax } from "../components/forward.ts";
import type { Figure } from "../components/Frame.tsx";
import { bend } from "../components/layers.ts";
import { type Axis, columns, LineChart, type Series } from "../components/LineChart.tsx";
import { Readout } from "../components/Readout.tsx";
import { oneOf, useSettings, whole } from "../components/settings.ts";
import { grid, Player, Slider } from "../components/Slider.tsx";

interface Frame {
  first: number[][];
  last: number[][];
  mistakes: number;
  boundary: number[][][];
}

interface Data {
  points: number[][];
  labels: number[];
  epochs: number[];
  runs: Record<string, Frame[]>;
}

const RULES = grid(-1, 1.5, 2);
const ALONG = grid(-1, 1.5, 10);
const PLANE: Axis["domain"] = [-1.3, 1.5];
const LIFT = [NaN, NaN];
/** Squared paper, as one line that lifts between its rules. */
const PAPER = RULES.flatMap((rule) => [
  ...ALONG.map((at) => [rule, at]),
  LIFT,
  ...ALONG.map((at) => [at, rule]),
  LIFT,
]);

/** The part, inside a square, of the line on which a bias and two weights give 0. */
function level([bias, a, b]: number[], sides: number[]): number[][] {
  const crossings = sides.flatMap((side) => [
    [side, -(bias + a * side) / b],
    [-(bias + b * side) / a, side],
  ]);
  return crossings.filter((point) => point.every((at) => at >= sides[0] && at <= sides[1]));
}

const axis = (label: string, domain: Axis["domain"]): Axis => ({ label, domain, whole: true });

export default {
  hint: "Press Play, and watch the creases find their places. Then try the other two runs.",
  View({ data }) {
    const names = Object.keys(data.runs);
    const [{ run, epoch, point }, set] = useSettings({
      run: oneOf(names, names[0]),
      epoch: oneOf(data.epochs, data.epochs.at(-1)!),
      point: whole(data.points.length, 70),
    });
    const { first, last, mistakes, boundary } = data.runs[run][data.epochs.indexOf(epoch)];
    const isBent = run !== "no bend";
    const hidden = (x: number[]) => (isBent ? bend(scores(first, x)) : scores(first, x));
    const scene = (move: (x: number[]) => number[], sides: number[]): Series[] => [
      {
        ...columns(
          PAPER.map(move).map((at) => (at.some((v) => v > sides[1] || v < sides[0]) ? LIFT : at)),
        ),
        colour: "faint",
        thin: true,
      },
      ...(["ring", "stroke"] as const).map((marks, label) => ({
        ...columns(data.points.filter((_, n) => data.labels[n] === label).map(move)),
        colour: label ? "accent" : "text",
        marks,
      })),
    ];
    const [x, h] = [data.points[point], hidden(data.points[point])];
    // One scale for the whole run, so that the points are seen to move.
    const reach = useMemo((): Axis["domain"] => {
      const sums = data.runs[run].flatMap(({ first }) =>
        data.points.flatMap((x) => scores(first, x)),
      );
      const most = 1.05 * Math.max(...sums);
      return [isBent ? -most / 12 : 1.05 * Math.min(...sums), most];
    }, [run]);
    const size = { height: 290, phoneHeight: 190 };
    return (
      <>
        <Player
          label="epoch"
          values={data.epochs}
          value={epoch}
          pause={400}
          onChange={(epoch) => set({ epoch })}
        />
        <div class="pair abreast">
          <LineChart
            {...size}
            name="The images in the plane, with the units’ creases and the boundary"
            x={axis("ink on the left", PLANE)}
            y={axis("ink on the right", PLANE)}
            series={[
              ...scene((x) => x, PLANE),
              ...(isBent ? first : []).map((unit) => ({
                ...columns(level(unit, PLANE)),
                colour: "muted",
                dotted: true,
              })),
              ...boundary.map((line) => ({ ...columns(line), colour: "objective" })),
            ]}
            ring={{ x: x[0], y: x[1] }}
          />
          <LineChart
            {...size}
            name="The same images after the hidden layer, with the straight boundary"
            x={axis("unit 0", reach)}
            y={axis("unit 1", reach)}
            series={[
              ...scene(hidden, reach),
              {
                ...columns(
                  level(
                    range(3).map((j) => last[1][j] - last[0][j]),
                    reach,
                  ),
                ),
                colour: "objective",
              },
            ]}
            ring={{ x: h[0], y: h[1] }}
          />
        </div>
        <Readout
          items={[
            ["mistakes", fixed(mistakes)],
            [`ringed ${data.labels[point]}: units`, h.map((value) => fixed(value, 1)).join(", ")],
            ["its p of 1", fixed(softmax(scores(last, h))[1], 2), "accent"],
          ]}
        />
        <Choice label="run" values={names} value={run} onChange={(run) => set({ run })} />
        <Slider
          label="ringed image"
          values={range(data.points.length)}
          value={point}
          onChange={(point) => set({ point })}
        />
      </>
    );
  },
} satisfies Figure<Data>;
