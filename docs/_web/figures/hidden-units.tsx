import { fixed, largestSize, range } from "../components/format.ts";
import { scores, softmax } from "../components/forward.ts";
import type { Figure } from "../components/Frame.tsx";
import { bend } from "../components/layers.ts";
import { PixelGrid } from "../components/PixelGrid.tsx";
import { ProbabilityBars } from "../components/ProbabilityBars.tsx";
import { useSettings, whole } from "../components/settings.ts";
import { SignedBars } from "../components/SignedBars.tsx";
import { Slider } from "../components/Slider.tsx";
import { imageOf, Pad, type PadData, padSettings, Samples } from "../pad/Pad.tsx";

interface Large {
  first: number[][];
  last: number[][];
}

const UNITS = 100;
const SILENCE = range(UNITS).map(() => 0);

export default {
  hint: "Draw a digit. Then pick a dark, active unit, to see what it looks for and how it votes.",
  View({ data, large }) {
    const [{ unit, ...written }, set] = useSettings({
      ...padSettings(data.shown),
      unit: whole(UNITS, data.unit),
    });
    const image = imageOf(written, data);
    const h = large && (image ? bend(scores(large.first, image)) : SILENCE);
    const p = image && h && softmax(scores(large.last, h));
    const votes = large?.last.map((row) => row[1 + unit]);
    // All units share one scale, or one that the penalty has silenced would show mere noise.
    const limit = largestSize(large?.first.flat() ?? []) / 2;
    const loudest = largestSize(large?.last.flat() ?? [1]);
    return (
      <>
        <div class="pad compact">
          <Pad written={written} onChange={set} image={image} p={p} />
          <ProbabilityBars p={p} />
        </div>
        <div class="trio">
          <PixelGrid
            values={h}
            limit={2}
            name="The hidden units"
            caption="the 100 units"
            selected={unit}
            onSelect={(unit) => set({ unit })}
          />
          <PixelGrid
            values={large?.first[unit].slice(1)}
            limit={limit}
            name={`The weights of unit ${unit}`}
            caption={
              <span class="one-line">
                unit {unit}: h = <b data-value="h">{h && fixed(h[unit], 2)}</b>
              </span>
            }
          />
          <div class="votes">
            <SignedBars
              values={votes}
              name={`Its votes for 0 to 9: ${votes?.map((vote) => fixed(vote, 1)).join(", ")}`}
              domain={[-loudest, loudest]}
              colour="accent"
              labels={range(10)}
            />
            <div class="label">its votes</div>
          </div>
        </div>
        <Slider
          label="unit"
          values={range(UNITS)}
          value={unit}
          stepped
          onChange={(unit) => set({ unit })}
        />
        <Samples images={data.samples} written={written} onChange={set} />
      </>
    );
  },
} satisfies Figure<PadData & { unit: number }, Large>;
