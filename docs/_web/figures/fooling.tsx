import { Choice, ImageChoice } from "../components/Choice.tsx";
import { fixed, range } from "../components/format.ts";
import { argmax } from "../components/forward.ts";
import type { Figure } from "../components/Frame.tsx";
import { type Layer, probabilities } from "../components/layers.ts";
import { PixelGrid } from "../components/PixelGrid.tsx";
import { clamp } from "../components/placement.ts";
import { ProbabilityBars } from "../components/ProbabilityBars.tsx";
import { oneOf, useSettings, whole } from "../components/settings.ts";
import { grid, Slider } from "../components/Slider.tsx";

interface Data {
  samples: number[][];
  /** For each sample, a random direction of length 1. */
  noise: number[][];
}

interface Large {
  layers: Layer[];
  /** For each sample, and each digit that it is to be taken for. */
  changes: number[][][];
}

const SHARES = grid(0, 1.5, 20);
const KINDS = ["found by the walk", "random"];

export default {
  hint: "Fade the change in and out. Then try a random change of the same length.",
  View({ data, large }) {
    const [{ sample, target, share, kind }, set] = useSettings({
      sample: whole(10, 3),
      target: whole(10, 8),
      share: oneOf(SHARES, 1),
      kind: oneOf(KINDS, KINDS[0]),
    });
    const image = data.samples[sample];
    const found = large?.changes[sample][target];
    const full =
      found &&
      (kind === "random" ? data.noise[sample].map((n) => n * Math.hypot(...found)) : found);
    const fake = full?.map((step, j) => clamp(image[j] + share * step, 0, 1));
    const change = fake?.map((pixel, j) => pixel - image[j]);
    const p = large && fake && probabilities(large.layers, fake);
    return (
      <>
        <div class="trio">
          <PixelGrid values={image} name={`The image, a ${sample}`} caption={`a real ${sample}`} />
          <PixelGrid
            values={change}
            limit={0.5}
            name="The change"
            caption={
              <span class="one-line">
                plus, length <b data-value="length">{change && fixed(Math.hypot(...change), 2)}</b>
              </span>
            }
          />
          <PixelGrid
            values={fake}
            name="The changed image"
            caption={
              <span class="one-line" role="status">
                is read as <b data-role="prediction">{p && argmax(p)}</b>
              </span>
            }
          />
        </div>
        <ProbabilityBars p={p} label={sample} />
        <Slider
          label="amount"
          values={SHARES}
          value={share}
          format={(share) => `${fixed(100 * share)}%`}
          onChange={(share) => set({ share })}
        />
        <Slider
          label="aim for"
          values={range(10)}
          value={target}
          onChange={(target) => set({ target })}
        />
        <Choice label="change" values={KINDS} value={kind} onChange={(kind) => set({ kind })} />
        <ImageChoice
          label="image"
          images={data.samples}
          labels={range(10)}
          value={sample}
          onChange={(sample) => set({ sample })}
        />
      </>
    );
  },
} satisfies Figure<Data, Large>;
