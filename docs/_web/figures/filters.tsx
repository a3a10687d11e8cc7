import { Choice } from "../components/Choice.tsx";
import { fixed, largestSize, range } from "../components/format.ts";
import type { Figure } from "../components/Frame.tsx";
import { bend, convolve, patchAt, pool } from "../components/layers.ts";
import { PixelGrid, placeOf } from "../components/PixelGrid.tsx";
import { type Setting, useSettings, whole } from "../components/settings.ts";
import { grid, nearest, Player, Slider } from "../components/Slider.tsx";

interface Data {
  samples: number[][];
  names: string[];
  /** Each filter is a bias and nine weights. */
  by_hand: number[][];
  learnt: number[][];
}

const WEIGHTS = grid(-2, 2, 10);

/** Nine weights with "_" between them, each empty unless it has been changed. */
const EDITS: Setting<string> = {
  initial: "_".repeat(8),
  read(text) {
    const parts = text.split("_");
    const isKnown = (part: string) => !part || WEIGHTS.includes(Number(part));
    return parts.length === 9 && parts.every(isKnown) ? text : undefined;
  },
};

export default {
  hint: "Slide the filter, or pick a weight and change it. Then try a learnt one.",
  View({ data }) {
    const bank = [...data.by_hand, ...data.learnt];
    const [{ place, filter, digit, entry, edits }, set] = useSettings({
      place: whole(64, 35),
      filter: whole(bank.length, 0),
      digit: whole(10, 2),
      entry: whole(9, 4),
      edits: EDITS,
    });
    const [bias, ...original] = bank[filter];
    const changed = edits.split("_");
    const weights = original.map((weight, j) => (changed[j] ? Number(changed[j]) : weight));
    const image = data.samples[digit];
    const map = convolve([[bias, ...weights]], image, 8);
    const [pooled, block] = [bend(pool(map, 8)), 4 * (place >> 4) + ((place % 8) >> 1)];
    const limit = largestSize(map);
    const nameOf = (n: number) => data.names[n] ?? `learnt filter ${n - data.names.length}`;
    const move = (place: number) => set({ place });
    return (
      <>
        <div class="trio overhung">
          <PixelGrid
            values={image}
            name="The image, with the patch under the filter"
            caption="the image"
            selected={place}
            reach={1}
            onSelect={move}
          />
          <PixelGrid
            values={map}
            limit={limit}
            name="The feature map"
            caption="its map"
            selected={place}
            onSelect={move}
          />
          <PixelGrid
            values={pooled}
            limit={limit}
            name="The map, pooled and bent"
            caption={
              <span class="one-line">
                pooled, bent: <b data-value="pooled">{fixed(pooled[block], 1)}</b>
              </span>
            }
            selected={block}
          />
        </div>
        <div class="trio patch-sum">
          <PixelGrid
            values={patchAt(image, 8, place)}
            places={1}
            name="The patch"
            caption="patch"
          />
          <PixelGrid
            values={weights}
            limit={largestSize(weights)}
            places={1}
            name="The filter"
            caption="filter"
            selected={entry}
            onSelect={(entry) => set({ entry })}
          />
          <dl aria-live="polite">
            <dt>dot product</dt>
            <dd data-value="product">{fixed(map[place] - bias, 2)}</dd>
            <dt>plus the bias</dt>
            <dd data-value="map">{fixed(map[place], 2)}</dd>
          </dl>
        </div>
        <Player
          label="place"
          values={range(64)}
          value={place}
          format={(place) => placeOf(place).replace(/[a-z]+ /g, "")}
          pause={220}
          onChange={move}
        />
        <Slider
          label="weight"
          values={WEIGHTS}
          value={nearest(WEIGHTS, weights[entry])}
          format={(weight) => fixed(weight, 1)}
          onChange={(to) =>
            set({ edits: changed.map((old, j) => (j === entry ? to : old)).join("_") })
          }
        />
        <Slider
          label="digit"
          values={range(10)}
          value={digit}
          onChange={(digit) => set({ digit })}
        />
        <Choice
          label={`${data.names.length} of ours, then the learnt`}
          look="pictures"
          values={range(bank.length)}
          value={filter}
          show={(n) => (
            <PixelGrid
              values={bank[n].slice(1)}
              limit={largestSize(bank[n].slice(1))}
              name={nameOf(n)}
            />
          )}
          onChange={(filter) => set({ filter, edits: EDITS.initial })}
        />
      </>
    );
  },
} satisfies Figure<Data>;
