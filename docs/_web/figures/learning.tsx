import { fixed } from "../components/format.ts";
import type { Figure } from "../components/Frame.tsx";
import { Readout } from "../components/Readout.tsx";
import { oneOf, useSettings } from "../components/settings.ts";
import { Player } from "../components/Slider.tsx";
import { WeightPictures } from "../components/WeightPictures.tsx";

interface Data {
  frames: number[];
  /** The share of the training images that is read correctly, at each frame. */
  right: number[];
}

export default {
  hint: "Press Play, and watch it learn from a blank start.",
  View({ data: { frames, right }, large }) {
    const [{ nudges }, set] = useSettings({ nudges: oneOf(frames, 1) });
    const at = frames.indexOf(nudges);
    return (
      <>
        <WeightPictures roomy theta={large?.[at]} limit={100} />
        <Readout items={[["read correctly", `${fixed(100 * right[at], 1)}%`]]} />
        <Player
          label="nudges"
          values={frames}
          value={nudges}
          pause={450}
          onChange={(nudges) => set({ nudges })}
        />
      </>
    );
  },
} satisfies Figure<Data, number[][][]>;
