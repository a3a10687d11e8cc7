import { fixed, range } from "../components/format";
import { LineChart, type Series } from "../components/LineChart";
import { Readout } from "../components/Readout";
import type { Run } from "./session";

type Quantity = "objective" | "training" | "validation";

/** The latest run in colour, over the earlier ones. */
export function Curves({ runs }: { runs: Run[] }) {
  const [run, earlier] = [runs.at(-1)!, runs.slice(0, -1)];
  const now = run.points.at(-1)!;
  const curve = ({ points, sizes }: Run, what: Quantity) => ({
    x: points.map(({ epoch }) => epoch),
    y: points.map((point) => point[what] * (what === "objective" ? 1 : 100 / sizes[what])),
  });
  const backdrop = (what: Quantity): Series[] =>
    earlier.map((each) => ({
      ...curve(each, what),
      colour: "muted",
      thin: true,
      label: { text: String(each.number), at: each.points.length - 1 },
    }));
  const heights = runs.flatMap(({ points }) => points.map(({ objective }) => objective));
  const powers = heights.map((height) => Math.log10(Math.max(height, 0.01)));
  const low = Math.floor(powers.reduce((a, b) => Math.min(a, b)));
  const high = Math.ceil(powers.reduce((a, b) => Math.max(a, b), low + 1));
  const ticks = range(high - low + 1).filter((n) => n % Math.ceil((high - low) / 4) === 0);
  const shared = {
    x: {
      label: "epoch",
      domain: [0, Math.max(...runs.map(({ settings }) => Number(settings.epochs)))] as [
        number,
        number,
      ],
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
          ["J", fixed(now.objective, now.objective < 100 ? 2 : 0), "objective"],
          ["training mistakes", `${fixed(now.training)}/${fixed(run.sizes.training)}`],
          ["validation mistakes", `${now.validation}/${run.sizes.validation}`, "accent"],
        ]}
      />
    </>
  );
}
