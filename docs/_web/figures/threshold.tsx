import { fixed, range } from "../components/format.ts";
import type { Figure } from "../components/Frame.tsx";
import { LineChart } from "../components/LineChart.tsx";
import { PixelGrid } from "../components/PixelGrid.tsx";
import { Readout } from "../components/Readout.tsx";
import { oneOf, useSettings, whole } from "../components/settings.ts";
import { nearest, Slider } from "../components/Slider.tsx";

interface Data {
  levels: number[];
  total: number;
  sizes: number[];
  /** For each digit and threshold: the true alarms, and the false. */
  found: number[][];
  false: number[][];
}

/** For each digit, some images in order of their probability. Pixels are counts up to 16. */
type Large = { image: number[]; label: number; p: number }[][];

export default {
  hint: "Move the threshold. Can you catch every one, and keep the false alarms down?",
  View({ data, large }) {
    const { levels } = data;
    const [{ threshold, digit }, set] = useSettings({
      threshold: oneOf(levels, 0.5),
      digit: whole(10, 8),
    });
    const [found, wrong, size] = [data.found[digit], data.false[digit], data.sizes[digit]];
    const at = levels.indexOf(threshold);
    const precision = found.map((count, n) => count / (count + wrong[n]));
    const recall = found.map((count) => count / size);
    const missed = size - found[at];
    return (
      <>
        <LineChart
          name="Precision and recall against the threshold"
          phoneHeight={190}
          x={{ label: "threshold", domain: [0, 1] }}
          y={{ label: "", domain: [0, 1] }}
          cursor={threshold}
          onScrub={(to) => set({ threshold: nearest(levels, to) })}
          series={[
            {
              x: levels,
              y: precision,
              colour: "accent",
              dot: at,
              label: { text: "precision", at: levels.indexOf(0.1), side: "below" },
            },
            {
              x: levels,
              y: recall,
              colour: "text",
              dashed: true,
              dot: at,
              label: { text: "recall", at: levels.length - 3, side: "below" },
            },
          ]}
        />
        <div class="weight-pictures">
          {range(10).map((n) => {
            const example = large?.[digit][n];
            return (
              <div class={example && example.p >= threshold ? "marked" : ""}>
                <PixelGrid
                  values={example?.image.map((count) => count / 16)}
                  name={`An image${example ? ` of a ${example.label}` : ""}`}
                  caption={<span>{example && `${example.label}: ${fixed(example.p, 2)}`}</span>}
                />
              </div>
            );
          })}
          <div class="note-name">doubtful images, with label and p; alarms are framed</div>
        </div>
        <Readout
          items={[
            ["precision", fixed(precision[at], 3), "accent"],
            ["false alarms", fixed(wrong[at])],
            ["accuracy", fixed(1 - (missed + wrong[at]) / data.total, 3)],
            ["recall", fixed(recall[at], 3)],
            ["missed", fixed(missed)],
            [`all ${digit}s`, fixed(size)],
          ]}
        />
        <Slider
          label="threshold"
          values={levels}
          value={threshold}
          format={(level) => (level && level < 0.01 ? level.toExponential(0) : fixed(level, 2))}
          onChange={(threshold) => set({ threshold })}
        />
        <Slider
          label="digit"
          values={range(10)}
          value={digit}
          onChange={(digit) => set({ digit })}
        />
      </>
    );
  },
} satisfies Figure<Data, Large>;
