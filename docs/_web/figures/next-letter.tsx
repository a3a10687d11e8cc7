import { useMemo } from "preact/hooks";

import { Choice } from "../components/Choice.tsx";
import { fixed, range } from "../components/format.ts";
import { softmax } from "../components/forward.ts";
import type { Figure } from "../components/Frame.tsx";
import { type Layer, probabilities } from "../components/layers.ts";
import { Readout } from "../components/Readout.tsx";
import { oneOf, useSettings, whole } from "../components/settings.ts";
import { SignedBars } from "../components/SignedBars.tsx";
import { Player, Slider } from "../components/Slider.tsx";

interface Reader {
  window: number;
  /** The numbers that stand for each letter. */
  lists: number[][];
  layers: Layer[];
}

const TEMPERATURES = [0.1, 0.3, 0.5, 0.7, 1, 1.5, 2, 4];
const LONGEST_TYPED = 30;
const MOST_WRITTEN = 100;
const SEEDS = 1000;

function chances({ window, lists, layers }: Reader, codes: number[], temperature: number) {
  const seen = [...Array<number>(window).fill(0), ...codes].slice(-window);
  const p = probabilities(
    layers,
    seen.flatMap((code) => lists[code]),
  );
  return softmax(p.map((each) => Math.log(each) / temperature));
}

/** A number between 0 and 1 that depends only on these two, so that a link repeats the text. */
const luck = (seed: number, place: number) =>
  Math.abs(1e4 * Math.sin(1 + seed * MOST_WRITTEN + place)) % 1;

function drawn(p: number[], left: number): number {
  const found = p.findIndex((each) => (left -= each) < 0);
  return found < 0 ? p.length - 1 : found;
}

export default {
  hint: "Type the start of a sentence, and press Play. Then try another temperature, or reader.",
  View({ data: { alphabet, names, opening }, large }) {
    const [{ text, written, temperature, reader, seed }, set] = useSettings({
      text: { initial: opening, read: (typed) => typed.slice(0, LONGEST_TYPED) },
      written: whole(MOST_WRITTEN + 1, 0),
      temperature: oneOf(TEMPERATURES, 1),
      reader: oneOf(names, names.at(-1)!),
      seed: whole(SEEDS, 0),
    });
    const chosen = large?.[names.indexOf(reader)];
    // As in the chapter, whatever is not in the alphabet is a space.
    const typed = Array.from(text.toLowerCase().replace(/['’]/g, ""), (letter) =>
      Math.max(0, alphabet.indexOf(letter)),
    );
    const draws = useMemo<number[]>(() => [], [text, temperature, chosen, seed]);
    while (chosen && draws.length < written) {
      const p = chances(chosen, [...typed, ...draws], temperature);
      draws.push(drawn(p, luck(seed, draws.length)));
    }
    const codes = [...typed, ...draws.slice(0, written)];
    const p = chosen && chances(chosen, codes, temperature);
    const spelt = (some: number[]) => some.map((code) => alphabet[code]).join("");
    const unseen = Math.max(0, codes.length - (chosen?.window ?? 0));
    const shown = alphabet.map((letter) => letter.replace(" ", "_"));
    const best = range(alphabet.length).sort((a, b) => (p ? p[b] - p[a] : 0));
    return (
      <>
        <div class="opening">
          <input
            type="text"
            aria-label="The start of the text"
            value={text}
            maxLength={LONGEST_TYPED}
            autoCapitalize="off"
            spellcheck={false}
            onInput={({ currentTarget }) => set({ text: currentTarget.value, written: 0 })}
          />
          <button
            type="button"
            onClick={() => set({ seed: (seed + 1) % SEEDS, written: written || MOST_WRITTEN })}
          >
            Draw again
          </button>
        </div>
        <div class="written" data-role="written">
          {spelt(codes.slice(0, unseen))}
          <mark>{spelt(codes.slice(unseen))}</mark>
        </div>
        <div class="letter-bars">
          <div class="axis-name">the next letter, from those that are marked</div>
          <SignedBars
            values={p}
            name="The probability of each letter"
            domain={[0, 1]}
            colour="accent"
            labels={shown}
          />
        </div>
        <Readout
          quiet
          items={["likeliest", "second", "third"].map((name, n) => [
            name,
            p ? `${shown[best[n]]} ${fixed(p[best[n]], 2)}` : "?",
          ])}
        />
        <Player
          label="letters"
          values={range(MOST_WRITTEN + 1)}
          value={written}
          pause={120}
          onChange={(written) => set({ written })}
        />
        <Slider
          label="temperature"
          values={TEMPERATURES}
          value={temperature}
          onChange={(temperature) => set({ temperature })}
        />
        <Choice
          label="reader"
          values={names}
          value={reader}
          onChange={(reader) => set({ reader })}
        />
      </>
    );
  },
} satisfies Figure<{ alphabet: string[]; names: string[]; opening: string }, Reader[]>;
