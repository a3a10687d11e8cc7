import { fixed, range } from "../components/format.ts";
import { argmax, logSumExp, softmax } from "../components/forward.ts";
import type { Figure } from "../components/Frame.tsx";
import { LineChart } from "../components/LineChart.tsx";
import { Readout } from "../components/Readout.tsx";
import { oneOf, useSettings } from "../components/settings.ts";
import { grid, nearest, Slider } from "../components/Slider.tsx";
import { Triangle } from "../components/Triangle.tsx";

interface Data {
  digits: number[];
  scores: number[];
}

const SCORES = grid(0, 10, 10);
const SHARPNESS = [0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 8, 12, 20];
const NAMES = ["a", "b", "c"] as const;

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
    const winner = argmax(s);
    const trail = range(60).map((i) => softmax(sharpened(s, (i / 11) ** 2.5)));
    const varied = SCORES.map((score) => s.with(1, score));
    const dot = SCORES.indexOf(s[1]);
    return (
      <>
        <div class="pair abreast">
          <Triangle names={digits.map(String)} hard={winner} soft={p} trail={trail} />
          <LineChart
            name="The maximum and log-sum-exp against one score"
            height={240}
            phoneHeight={200}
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
                label: { text: "max", at: 68, side: "below right" },
              },
              {
                x: SCORES,
                y: varied.map(softMaximum),
                colour: "accent",
                dot,
                label: { text: "log-sum-exp", at: 85, side: "above left" },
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
