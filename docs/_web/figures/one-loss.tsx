import { useMemo } from "preact/hooks";

import { fixed, precise, range } from "../components/format.ts";
import { argmax, loss, scores, softmax } from "../components/forward.ts";
import type { Figure } from "../components/Frame.tsx";
import { LineChart } from "../components/LineChart.tsx";
import { NumberBox } from "../components/NumberBox.tsx";
import { PixelGrid } from "../components/PixelGrid.tsx";
import { ProbabilityBars } from "../components/ProbabilityBars.tsx";
import { Readout } from "../components/Readout.tsx";
import { useSettings, whole } from "../components/settings.ts";
import { Slider } from "../components/Slider.tsx";

interface Data {
  theta: number[][];
  count: number;
  first: { labels: number[]; p: number[]; losses: number[] };
  rest: number;
  total: number;
  worst: number;
  mistakes: number[];
}

interface Large {
  /** For each label and pixel, a base-17 digit per image of that label: its sixteenths of ink. */
  sixteenths: string[][];
  labels: number[];
}

function pixelsOf({ sixteenths, labels }: Large, image: number): number[] {
  const place = labels.slice(0, image).filter((label) => label === labels[image]).length;
  return sixteenths[labels[image]].map((digits) => parseInt(digits[place], 17) / 16);
}

const COSTS = range(141).map((i) => i / 20);
const CURVE = { x: COSTS.map((cost) => Math.exp(-cost)), y: COSTS, colour: "loss" };

export default {
  hint: "Slide through the images, then visit the mistakes and the worst of all.",
  View({ data, large }) {
    const [{ image }, set] = useSettings({ image: whole(data.count, 3) });
    const rows = useMemo(() => range(data.count), []);
    const pixels = large && pixelsOf(large, image);
    const label = large?.labels[image];
    const s = pixels && scores(data.theta, pixels);
    const p = s && softmax(s);
    const own = s && p && label !== undefined ? { p: p[label], loss: loss(s, label) } : undefined;
    const nextMistake = data.mistakes.find((n) => n > image) ?? data.mistakes[0];
    return (
      <>
        <div class="pair">
          <LineChart
            name="The curve of minus log p, with the chosen image marked"
            height={240}
            phoneHeight={165}
            x={{ label: "probability of the label", domain: [0, 1] }}
            y={{ label: "loss", domain: [0, 7], ticks: [0, 2, 4, 6] }}
            series={[
              { ...CURVE, label: { text: "−log p", at: 52 } },
              ...(own
                ? [
                    {
                      x: [0, own.p, own.p],
                      y: [own.loss, own.loss, 0],
                      colour: "text",
                      dashed: true,
                      thin: true,
                      dot: 1,
                    },
                  ]
                : []),
            ]}
          />
          <table class="sum">
            <thead>
              <tr>
                {["image", "label", "probability", "loss"].map((heading) => (
                  <th>{heading}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {data.first.losses.map((each, n) => (
                <tr aria-current={n === image}>
                  <td>{n}</td>
                  <td>{data.first.labels[n]}</td>
                  <td>{fixed(data.first.p[n], 4)}</td>
                  <td>{fixed(each, 4)}</td>
                </tr>
              ))}
              <tr aria-current={image >= data.first.losses.length}>
                <td colSpan={3}>the other {fixed(data.count - data.first.losses.length)}</td>
                <td>{fixed(data.rest, 4)}</td>
              </tr>
              <tr>
                <td colSpan={3}>all {fixed(data.count)}</td>
                <td data-value="total">{fixed(data.total, 4)}</td>
              </tr>
            </tbody>
          </table>
        </div>
        <div class="beside">
          <PixelGrid values={pixels} name={`Training image ${image}`} />
          <ProbabilityBars p={p} label={label} />
        </div>
        <Readout
          shares={[2, 2, 3, 4]}
          items={[
            ["label", String(label ?? "…")],
            ["read as", s ? String(argmax(s)) : "…"],
            ["p of label", own ? precise(own.p, 4) : "…"],
            ["loss", own ? precise(own.loss, 3) : "…", "loss"],
          ]}
        />
        <Slider label="image" values={rows} value={image} onChange={(image) => set({ image })} />
        <div class="buttons">
          <button type="button" onClick={() => set({ image: nextMistake })}>
            Next mistake
          </button>
          <button type="button" onClick={() => set({ image: data.worst })}>
            The worst
          </button>
          <NumberBox
            label="go to"
            last={data.count - 1}
            value={image}
            onChange={(image) => set({ image })}
          />
        </div>
      </>
    );
  },
} satisfies Figure<Data, Large>;
