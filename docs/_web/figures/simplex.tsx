import { fixed, range } from "../components/format";
import { argmax, logSumExp, softmax } from "../components/forward";
import type { Figure } from "../components/Frame";
import { LineChart } from "../components/LineChart";
import { Readout } from "../components/Readout";
import { oneOf, useSettings } from "../components/settings";
import { grid, nearest, Slider } from "../components/Slider";

interface Data {
  digits: number[];
  scores: number[];
}

const SCORES = grid(0, 10, 10);
const SHARPNESS = [0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 8, 12, 20];
const CORNERS = [
  [30, 225],
  [150, 17],
  [270, 225],
];
const NAMES = ["a", "b", "c"] as const;

const place = (p: number[]) =>
  [0, 1].map((axis) => p.reduce((sum, share, k) => sum + share * CORNERS[k][axis], 0));

export default {
  hint: "Turn up the sharpness. Then take the score for 4 past the score for 9: what jumps?",
  View({ data: { digits, scores } }) {
    const [state, set] = useSettings({
      a: oneOf(SCORES, scores[0]),
      b: oneOf(SCORES, scores[1]),
      c: oneOf(SCORES, scores[2]),
      t: oneOf(SHARPNESS, 1),
    });
    const { t } = state;
    const s = NAMES.map((name) => state[name]);
    const sharpened = (values: number[], by: number) => values.map((score) => by * score);
    const softMaximum = (values: number[]) => logSumExp(sharpened(values, t)) / t;
    const p = softmax(sharpened(s, t));
    const [x, y] = place(p);
    const winner = argmax(s);
    const trail = range(60).map((i) => place(softmax(sharpened(s, (i / 11) ** 2.5))));
    const varied = SCORES.map((score) => s.with(1, score));
    const dot = SCORES.indexOf(s[1]);
    return (
      <>
        <div class="pair">
          <svg
            class="triangle"
            viewBox="0 0 300 240"
            role="img"
            aria-label="The triangle of probabilities"
          >
            <polygon points={CORNERS.join(" ")} />
            {range(3).map((k) => (
              <>
                <path
                  class="wall"
                  d={`M${place([1 / 3, 1 / 3, 1 / 3]).join()}L${place([0.5, 0.5, 0.5].with(k, 0)).join()}`}
                />
                <text x={CORNERS[k][0] + [-20, 20, 20][k]} y={CORNERS[k][1] + 5}>
                  {digits[k]}
                </text>
              </>
            ))}
            <polyline points={trail.join(" ")} />
            <rect x={CORNERS[winner][0] - 8} y={CORNERS[winner][1] - 8} width={16} height={16} />
            <text
              x={CORNERS[winner][0] + [-14, -34, 14][winner]}
              y={CORNERS[winner][1] + (winner === 1 ? 5 : -22)}
            >
              hard
            </text>
            <circle cx={x} cy={y} r={6} />
            <text class="soft" x={x + (x > 150 ? -20 : 20)} y={y + (y > 200 ? -10 : 22)}>
              soft
            </text>
          </svg>
          <LineChart
            name="The maximum and log-sum-exp against one score"
            height={240}
            x={{ label: `score for ${digits[1]}`, domain: [0, 10] }}
            y={{
              label: "value",
              domain: [
                Math.floor(Math.max(...varied[0])) - 1,
                Math.ceil(softMaximum(varied.at(-1)!)),
              ],
            }}
            onScrub={(to) => set({ b: nearest(SCORES, to) })}
            series={[
              {
                x: SCORES,
                y: varied.map((each) => Math.max(...each)),
                colour: "text",
                dashed: true,
                dot,
                label: { text: "max", at: 68, below: true },
              },
              {
                x: SCORES,
                y: varied.map(softMaximum),
                colour: "accent",
                dot,
                label: { text: "log-sum-exp", at: 2 },
              },
            ]}
          />
        </div>
        <Readout
          items={[
            ...digits.map((digit, k): [string, string] => [`p of ${digit}`, fixed(p[k], 3)]),
            ["hard winner", String(digits[winner])],
            ["max", fixed(s[winner], 3)],
            ["log-sum-exp", fixed(softMaximum(s), 3), "accent"],
          ]}
        />
        <Slider label="sharpness" values={SHARPNESS} value={t} onChange={(t) => set({ t })} />
        {NAMES.map((name, k) => (
          <Slider
            label={`score for ${digits[k]}`}
            values={SCORES}
            value={s[k]}
            format={(v) => fixed(v, 1)}
            onChange={(score) => set({ [name]: score })}
          />
        ))}
      </>
    );
  },
} satisfies Figure<Data>;
