import { Choice } from "../components/Choice.tsx";
import { fixed, signed } from "../components/format.ts";
import { scores, softmax } from "../components/forward.ts";
import type { Figure } from "../components/Frame.tsx";
import { PixelGrid } from "../components/PixelGrid.tsx";
import { ProbabilityBars } from "../components/ProbabilityBars.tsx";
import { Readout } from "../components/Readout.tsx";
import { oneOf, useSettings } from "../components/settings.ts";
import { Slider } from "../components/Slider.tsx";
import { WeightPictures } from "../components/WeightPictures.tsx";

interface Data {
  theta: number[][];
  image: number[];
  patterns: Record<string, number[]>;
  amounts: number[];
  penalty: Record<string, number[]>;
  loss: Record<string, number[]>;
}

export default {
  hint: "Change the amount. Watch the scores, the bars and the penalty.",
  View({ data }) {
    const names = Object.keys(data.patterns);
    const [{ pattern, amount }, set] = useSettings({
      pattern: oneOf(names, names[0]),
      amount: oneOf(data.amounts, 3),
    });
    const at = data.amounts.indexOf(amount);
    const theta = data.theta.map((row) =>
      row.map((value, j) => value + amount * data.patterns[pattern][j]),
    );
    const s = scores(theta, data.image);
    return (
      <>
        <WeightPictures
          roomy
          theta={theta}
          limit={4}
          note={(k) => fixed(s[k], 1)}
          noteName="score"
        />
        <Slider
          label="amount"
          values={data.amounts}
          value={amount}
          format={(v) => signed(v, 2)}
          onChange={(amount) => set({ amount })}
        />
        <Choice
          label="pattern"
          values={names}
          value={pattern}
          onChange={(pattern) => set({ pattern })}
        />
        <div class="beside">
          <PixelGrid values={data.image} name="The image being read" />
          <ProbabilityBars p={softmax(s)} />
        </div>
        <Readout
          items={[
            ["loss", fixed(data.loss[pattern][at], 2), "loss"],
            ["penalty", fixed(data.penalty[pattern][at], 2), "penalty"],
          ]}
        />
      </>
    );
  },
} satisfies Figure<Data>;
