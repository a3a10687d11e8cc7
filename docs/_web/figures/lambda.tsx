import { fixed } from "../components/format.ts";
import type { Figure } from "../components/Frame.tsx";
import { LineChart } from "../components/LineChart.tsx";
import { Readout } from "../components/Readout.tsx";
import { oneOf, useSettings } from "../components/settings.ts";
import { nearest, Slider } from "../components/Slider.tsx";
import { WeightPictures } from "../components/WeightPictures.tsx";

interface Data {
  lams: number[];
  chosen: number;
  training: number[];
  validation: number[];
  largest: number[];
}

export default {
  hint: "Slide λ from end to end. Are the pictures that look most like digits the best readers?",
  View({ data, large }) {
    const { lams } = data;
    const [{ lam }, set] = useSettings({ lam: oneOf(lams, data.chosen) });
    const at = lams.indexOf(lam);
    return (
      <>
        <LineChart
          name="Training and validation mistakes against λ"
          height={250}
          phoneHeight={220}
          x={{
            label: "λ",
            domain: [lams[0], lams.at(-1)!],
            log: true,
            ticks: lams.filter((_, i) => i % 2 === 0),
          }}
          y={{ label: "mistakes", domain: [0, 250] }}
          cursor={lam}
          onScrub={(to) => set({ lam: nearest(lams, to) })}
          series={[
            {
              x: lams,
              y: data.validation,
              colour: "accent",
              beads: true,
              dot: at,
              label: { text: "validation", at: 1 },
            },
            {
              x: lams,
              y: data.training,
              colour: "text",
              dashed: true,
              beads: true,
              dot: at,
              label: { text: "training", at: 0 },
            },
          ]}
        />
        <Slider label="λ" values={lams} value={lam} onChange={(lam) => set({ lam })} />
        <WeightPictures roomy theta={large?.[at]} />
        <Readout
          items={[
            ["training", fixed(data.training[at])],
            ["validation", fixed(data.validation[at]), "accent"],
            ["largest weight", fixed(data.largest[at], 2)],
          ]}
        />
      </>
    );
  },
} satisfies Figure<Data, number[][][]>;
