/** What a run has printed, drawn or got wrong. */
import { LineChart } from "../components/LineChart";
import { PixelGrid } from "../components/PixelGrid";
import { WeightPictures } from "../components/WeightPictures";
import type { Picture, Shown } from "./protocol";

const COLOURS = ["accent", "objective", "loss", "penalty", "text"];

function Curve({ curve }: { curve: Picture & { kind: "curve" } }) {
  const { x, ys, names, x_axis, y_axis } = curve;
  const series = ys.map((y, i) => ({
    x,
    y: y.map((value) => value ?? NaN),
    colour: COLOURS[i % COLOURS.length],
    dashed: i % 2 === 1,
    dot: y.length === 1 ? 0 : undefined,
    label: names[i]
      ? { text: names[i], at: y.findLastIndex((value) => value !== null) }
      : undefined,
  }));
  const [low, high] = y_axis.domain.map((value) => value.toPrecision(3));
  const name = `A curve of ${y_axis.label} against ${x_axis.label}, between ${low} and ${high}`;
  return <LineChart name={name} x={x_axis} y={y_axis} series={series} />;
}

const Text = ({ text, kind = "text" }: { text: string; kind?: string }) => (
  <pre class={`printed-${kind}`} tabIndex={0}>
    {text}
  </pre>
);

const Failure = ({ rows, advice }: Shown & { kind: "failure" }) => (
  <div class="failure">
    {advice && <p class="advice">{advice}</p>}
    <dl>
      {rows.map(([label, text]) => (
        <>
          <dt>{label}</dt>
          <dd>
            <Text text={text} kind={label === "Error" ? "error" : "text"} />
          </dd>
        </>
      ))}
    </dl>
  </div>
);

function Item({ item }: { item: Shown }) {
  switch (item.kind) {
    case "text":
    case "error":
      return <Text {...item} />;
    case "notice":
      return (
        <p class="output-notice">
          {item.text} {item.cell && <a href={`#cell-${item.cell}`}>Go to that cell.</a>}
        </p>
      );
    case "failure":
      return <Failure {...item} />;
    case "image":
      return (
        <PixelGrid
          values={item.values}
          limit={item.limit ?? undefined}
          name={item.title || "A picture of your array"}
          caption={item.title || undefined}
        />
      );
    case "reader":
      return <WeightPictures theta={item.theta} />;
    case "curve":
      return <Curve curve={item} />;
  }
}

export const Output = ({ items }: { items: Shown[] }) => (
  <>
    {items.map((item) => (
      <Item item={item} />
    ))}
  </>
);
