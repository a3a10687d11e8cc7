import { Choice } from "../components/Choice.tsx";
import { fixed, range } from "../components/format.ts";
import type { Figure } from "../components/Frame.tsx";
import { PixelGrid, stepped } from "../components/PixelGrid.tsx";
import { Readout } from "../components/Readout.tsx";
import { oneOf, useSettings, whole } from "../components/settings.ts";

interface Data {
  counts: Record<string, number[][]>;
  label: number;
  guess: number;
}

/** For each set, label and guess, the first few images, in sixteenths of ink. */
type Large = Record<string, number[][][][]>;

const DIGITS = range(10);
const SHOWN = 12;

export default {
  hint: "Choose a cell off the diagonal. Would you have read those images correctly?",
  View({ data, large }) {
    const sets = Object.keys(data.counts);
    const [{ set: name, label, guess }, set] = useSettings({
      set: oneOf(sets, sets[0]),
      label: whole(10, data.label),
      guess: whole(10, data.guess),
    });
    const counts = data.counts[name];
    const errors = counts.flatMap((row, y) => row.filter((_, k) => k !== y));
    const worst = Math.max(...errors);
    const count = counts[label][guess];
    const images = large?.[name][label][guess] ?? [];

    const steer = (event: KeyboardEvent) => {
      const cell = stepped(event, 10 * label + guess, 10);
      if (!event.defaultPrevented) return;
      set({ label: Math.floor(cell / 10), guess: cell % 10 });
      (event.currentTarget as Element).querySelectorAll("td")[cell].focus();
    };
    return (
      <>
        <div class="pair confusion">
          <table role="grid" onKeyDown={steer}>
            <caption>label (down) against prediction (across)</caption>
            <thead>
              <tr>
                <th>
                  <span class="visually-hidden">label</span>
                </th>
                {DIGITS.map((k) => (
                  <th scope="col">{k}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {counts.map((row, y) => (
                <tr>
                  <th scope="row">{y}</th>
                  {row.map((each, k) => (
                    <td
                      class={k === y ? "right" : each ? "" : "none"}
                      style={{ "--share": k === y ? 0 : each / worst }}
                      tabIndex={y === label && k === guess ? 0 : -1}
                      aria-selected={y === label && k === guess}
                      aria-label={`${y} read as ${k}: ${each}`}
                      onClick={() => set({ label: y, guess: k })}
                    >
                      {each || "·"}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          <div>
            <div class="axis-name one-line">
              label {label}, read as {guess}
              {count > SHOWN ? `: the first ${SHOWN}` : count ? "" : ": none"}
            </div>
            <div class="gallery">
              {range(SHOWN).map((n) => (
                <div class={n < count ? "" : "vacant"}>
                  <PixelGrid
                    values={images[n]?.map((ink) => ink / 16)}
                    name={`${label} read as ${guess}`}
                  />
                </div>
              ))}
            </div>
          </div>
        </div>
        <Readout
          items={[
            ["in this cell", fixed(count)],
            ["mistakes in the set", fixed(errors.reduce((sum, each) => sum + each))],
          ]}
        />
        <Choice label="set" values={sets} value={name} onChange={(name) => set({ set: name })} />
      </>
    );
  },
} satisfies Figure<Data, Large>;
