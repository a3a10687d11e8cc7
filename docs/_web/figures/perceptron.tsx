import { Choice } from "../components/Choice.tsx";
import { signed } from "../components/format.ts";
import type { Figure } from "../components/Frame.tsx";
import { PixelGrid } from "../components/PixelGrid.tsx";
import { Readout } from "../components/Readout.tsx";
import { oneOf, useSettings } from "../components/settings.ts";
import { grid, Player } from "../components/Slider.tsx";
import { WeightPictures } from "../components/WeightPictures.tsx";

type Data = Record<
  string,
  { rows: number[]; labels: number[]; guesses: number[]; multiples: number[][]; limit: number }
>;
type Large = Record<string, { images: number[][]; thetas: number[][][] }>;

export default {
  hint: "Step through the updates, and watch the framed pictures. Then go soft, and gentle.",
  View({ data, large }) {
    const updates = grid(1, data.hard.rows.length, 1);
    const [{ rule, update }, set] = useSettings({
      rule: oneOf(Object.keys(data), "hard"),
      update: oneOf(updates, 1),
    });
    const n = update - 1;
    const multiples = data[rule].multiples[n];
    const places = { hard: 0, soft: 2 }[rule] ?? 3;
    const shows = (k: number) => Math.abs(multiples[k]) >= 0.5 * 10 ** -places;
    return (
      <>
        <div class="beside">
          <PixelGrid values={large?.[rule].images[n]} name="The image being taught" />
          <Readout
            items={[
              ["image", String(data[rule].rows[n])],
              ["label", String(data[rule].labels[n])],
              ["guess", String(data[rule].guesses[n])],
            ]}
          />
        </div>
        <WeightPictures
          roomy
          theta={large?.[rule].thetas[n]}
          limit={data[rule].limit}
          marked={shows}
          note={(k) => (shows(k) ? signed(multiples[k], places) : "0")}
          noteName="share of the image just added"
        />
        <Player
          label="update"
          values={updates}
          value={update}
          pause={900}
          onChange={(update) => set({ update })}
        />
        <Choice
          label="rule"
          values={Object.keys(data)}
          value={rule}
          onChange={(rule) => set({ rule })}
        />
      </>
    );
  },
} satisfies Figure<Data, Large>;
