import { Choice } from "../components/Choice.tsx";
import { fixed } from "../components/format.ts";
import { argmax, scores, softmax } from "../components/forward.ts";
import type { Figure } from "../components/Frame.tsx";
import { LineChart } from "../components/LineChart.tsx";
import { PixelGrid } from "../components/PixelGrid.tsx";
import { ProbabilityBars } from "../components/ProbabilityBars.tsx";
import { Readout } from "../components/Readout.tsx";
import { oneOf, useSettings, whole } from "../components/settings.ts";
import { nearest, Slider } from "../components/Slider.tsx";

interface Data {
  t: number[];
  mistakes: number[];
  loss: number[];
  theta: number[][];
  images: number[][];
  labels: number[];
}

export default {
  hint: "Slide t up and down. Everything changes but the count, until you reach exactly 0.",
  View({ data }) {
    const [{ t, image }, set] = useSettings({ t: oneOf(data.t, 0.4), image: whole(2, 0) });
    const at = data.t.indexOf(t);
    const s = scores(data.theta, data.images[image]).map((score) => t * score);
    const shared = {
      x: { label: "t", domain: [0, 3] as [number, number] },
      height: 190,
      phoneHeight: 145,
      cursor: t,
      onScrub: (to: number) => set({ t: nearest(data.t, to) }),
    };
    return (
      <>
        <div class="pair">
          <LineChart
            {...shared}
            name="The mistakes against t: a level line, but for a leap at 0"
            y={{ label: "mistakes", domain: [30, 10_000], log: true, ticks: [100, 1000, 10_000] }}
            series={[
              {
                x: data.t.slice(1),
                y: data.mistakes.slice(1),
                colour: "text",
                dot: at ? at - 1 : undefined,
                label: { text: `${data.mistakes[1]} for every t > 0`, at: 100, side: "above" },
              },
              {
                x: [0],
                y: [data.mistakes[0]],
                colour: "text",
                beads: true,
                dot: at ? undefined : 0,
                label: { text: `${fixed(data.mistakes[0])} at t = 0`, at: 0, side: "right" },
              },
            ]}
          />
          <LineChart
            {...shared}
            name="The loss against t: it falls, then slowly rises"
            y={{
              label: "loss",
              domain: [200, 10_000],
              log: true,
              ticks: [300, 1000, 3000, 10_000],
            }}
            series={[{ x: data.t, y: data.loss, colour: "loss", dot: at }]}
          />
        </div>
        <Slider
          label="t"
          values={data.t}
          value={t}
          format={(v) => fixed(v, 2)}
          onChange={(t) => set({ t })}
        />
        <Readout
          items={[
            ["mistakes", fixed(data.mistakes[at])],
            ["loss", fixed(data.loss[at], 1), "loss"],
            ["read as", String(argmax(s))],
          ]}
        />
        <div class="beside">
          <PixelGrid values={data.images[image]} name={`A handwritten ${data.labels[image]}`} />
          <ProbabilityBars p={softmax(s)} label={data.labels[image]} />
        </div>
        <Choice
          label="image"
          values={[0, 1]}
          value={image}
          show={(n) => ["a right answer", "a mistake"][n]}
          onChange={(image) => set({ image })}
        />
      </>
    );
  },
} satisfies Figure<Data>;
