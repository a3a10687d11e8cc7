import { fixed } from "../components/format.ts";
import type { Figure } from "../components/Frame.tsx";
import { LineChart } from "../components/LineChart.tsx";
import { Readout } from "../components/Readout.tsx";
import { oneOf, useSettings } from "../components/settings.ts";
import { nearest, Slider } from "../components/Slider.tsx";

interface Data {
  t: number[];
  lams: number[];
  loss: number[];
  penalty: number[][];
  objective: number[][];
  least: number[];
}

const TOP = 2000;

export default {
  hint: "Slide t to the bottom of J. Then change λ, and see which way the bottom moves.",
  View({ data }) {
    const [{ t, lam }, set] = useSettings({ t: oneOf(data.t, 1.5), lam: oneOf(data.lams, 1) });
    const [at, row] = [data.t.indexOf(t), data.lams.indexOf(lam)];
    const [penalty, objective, least] = [data.penalty[row], data.objective[row], data.least[row]];
    const curve = (y: number[], colour: string) => ({ x: data.t, y, colour, dot: at });
    const highest = objective.findLastIndex((value) => value < 0.85 * TOP);
    return (
      <>
        <LineChart
          name="The loss, the penalty and their sum J against t"
          height={320}
          x={{ label: "t", domain: [0, 3] }}
          y={{ label: "value at tΘ⋆", domain: [0, TOP] }}
          cursor={t}
          onScrub={(to) => set({ t: nearest(data.t, to) })}
          series={[
            { ...curve(data.loss, "loss"), label: { text: "loss", at: 135, side: "below" } },
            {
              ...curve(penalty, "penalty"),
              dashed: true,
              label: { text: "penalty", at: 26, side: "above left" },
            },
            {
              ...curve(objective, "objective"),
              label: { text: "J", at: Math.min(highest, 120), side: "above left" },
            },
          ]}
          ring={{ x: data.t[least], y: objective[least], text: "least", side: "above" }}
        />
        <Readout
          items={[
            ["loss", fixed(data.loss[at], 1), "loss"],
            ["+ penalty", fixed(penalty[at], 1), "penalty"],
            ["= J", fixed(objective[at], 1), "objective"],
            ["least at t", fixed(data.t[least], 2)],
          ]}
        />
        <Slider
          label="t"
          values={data.t}
          value={t}
          format={(v) => fixed(v, 2)}
          onChange={(t) => set({ t })}
        />
        <Slider label="λ" values={data.lams} value={lam} onChange={(lam) => set({ lam })} />
      </>
    );
  },
} satisfies Figure<Data>;
