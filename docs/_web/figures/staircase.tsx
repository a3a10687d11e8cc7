import { Choice } from "../components/Choice.tsx";
import { fixed, signed } from "../components/format.ts";
import type { Figure } from "../components/Frame.tsx";
import { LineChart } from "../components/LineChart.tsx";
import { Readout } from "../components/Readout.tsx";
import { oneOf, useSettings } from "../components/settings.ts";
import { nearest, Slider } from "../components/Slider.tsx";

interface Data {
  shifts: number[];
  digits: number[];
  mistakes: number[][];
  loss: number[][];
}

const around = (values: number[]): [number, number] => [
  Math.min(...values) - 1,
  Math.max(...values) + 1,
];

export default {
  hint: "Move the bias a little at a time. Which of the two numbers notices every step?",
  View({ data }) {
    const { shifts, digits } = data;
    const [{ digit, shift }, set] = useSettings({
      digit: oneOf(digits, 9),
      shift: oneOf(shifts, 0.5),
    });
    const at = shifts.indexOf(shift);
    const [mistakes, loss] = [data.mistakes, data.loss].map((each) => each[digits.indexOf(digit)]);
    const shared = {
      x: {
        label: `change in the bias of ${digit}`,
        domain: [shifts[0], shifts.at(-1)!] as [number, number],
      },
      phoneHeight: 190,
      cursor: shift,
      onScrub: (to: number) => set({ shift: nearest(shifts, to) }),
    };
    return (
      <>
        <div class="pair">
          <LineChart
            {...shared}
            name="The mistakes, a staircase"
            y={{ label: "mistakes", domain: around(mistakes), whole: true }}
            series={[{ x: shifts, y: mistakes, colour: "text", steps: true, dot: at }]}
          />
          <LineChart
            {...shared}
            name="The loss, a smooth bowl"
            y={{ label: "loss", domain: around(loss) }}
            series={[{ x: shifts, y: loss, colour: "loss", dot: at }]}
          />
        </div>
        <Readout
          items={[
            ["mistakes", fixed(mistakes[at])],
            ["loss", fixed(loss[at], 2), "loss"],
          ]}
        />
        <Slider
          stepped
          label="change"
          values={shifts}
          value={shift}
          format={(v) => signed(v, 2)}
          onChange={(shift) => set({ shift })}
        />
        <Choice
          label="bias of"
          values={digits}
          value={digit}
          onChange={(digit) => set({ digit })}
        />
      </>
    );
  },
} satisfies Figure<Data>;
