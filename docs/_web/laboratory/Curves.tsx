import { fixed, precise, range } from "../components/format.ts";
import { LineChart, type Series } from "../components/LineChart.tsx";
import { Readout } from "../components/Readout.tsx";
import { epochOf, type Run } from "./runs.ts";

type Quantity = "objective" | "training" | "validation";

const LEAST_SHOWN = 0.01;
/** As many runs as can be told apart on a phone. A student may ask for more. */
export const USUALLY_DRAWN = 5;

interface Props {
  run: Run;
  behind: Run[];
  labelOf: (run: Run) => string;
}

/** One run in colour, over others in grey. */
export function Curves({ run, behind, labelOf }: Props) {
  const now = run.points.at(-1)!;
  const epochs = Math.max(Number(run.settings.epochs), epochOf(run));
  const curve = ({ points: all, sizes }: Run, what: Quantity) => {
    const points = all.filter(({ epoch }, n) => n === 0 || epoch <= epochs);
    const height = (value: number) =>
      what === "objective" ? Math.max(value, LEAST_SHOWN) : (100 * value) / sizes[what];
    return { x: points.map(({ epoch }) => epoch), y: points.map((point) => height(point[what])) };
  };
  // Runs often end alike, so each is numbered at a different place along its curve.
  const backdrop = (what: Quantity): Series[] =>
    behind.map((each, n) => {
      const { x, y } = curve(each, what);
      const place = x.at(-1)! * (0.9 - (0.8 * n) / Math.max(USUALLY_DRAWN, behind.length));
      const at = x.findIndex((epoch) => epoch >= place);
      return { x, y, colour: "muted", thin: true, label: { text: `#${labelOf(each)}`, at } };
    });
  const heights = [run, ...behind].flatMap((each) => curve(each, "objective").y);
  const powers = heights.map((height) => Math.log10(height));
  const low = Math.floor(powers.reduce((a, b) => Math.min(a, b)));
  const high = Math.ceil(powers.reduce((a, b) => Math.max(a, b), low + 1));
  const ticks = range(high - low + 1).filter((n) => n % Math.ceil((high - low) / 4) === 0);
  const shared = {
    x: {
      label: "epoch",
      domain: [0, epochs] as [number, number],
      whole: true,
    },
    height: 220,
    phoneHeight: 170,
  };
  const dot = run.points.length - 1;
  return (
    <>
      <div class="pair">
        <LineChart
          {...shared}
          name="J against the epoch, for each run"
          y={{
            label: "J",
            domain: [10 ** low, 10 ** high],
            log: true,
            ticks: ticks.map((n) => 10 ** (low + n)),
          }}
          series={[
            ...backdrop("objective"),
            { ...curve(run, "objective"), colour: "objective", dot },
          ]}
        />
        <LineChart
          {...shared}
          name="The share of mistakes against the epoch, for each run"
          y={{
            label: "mistakes, % (training dashed)",
            domain: [0, 100],
            log: true,
            ticks: [0, 1, 3, 10, 30, 100],
          }}
          series={[
            ...backdrop("validation"),
            { ...curve(run, "training"), colour: "text", dashed: true },
            { ...curve(run, "validation"), colour: "accent", dot },
          ]}
        />
      </div>
      <Readout
        quiet
        items={[
          ["epoch", fixed(now.epoch)],
          ["J", precise(now.objective), "objective"],
          ["training mistakes", `${fixed(now.training)}/${fixed(run.sizes.training)}`],
          ["validation mistakes", `${now.validation}/${run.sizes.validation}`, "accent"],
        ]}
      />
    </>
  );
}
