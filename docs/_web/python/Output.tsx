/** What a run has printed, drawn or got wrong. */
import { PixelGrid } from "../components/PixelGrid.tsx";
import { WeightPictures } from "../components/WeightPictures.tsx";
import { Curve } from "./Curve.tsx";
import type { Shown } from "./protocol.ts";

/** Lines wrap, but columns must stay under one another. Two lines with padding are a table. */
const isTable = (text: string) => /\S {2}.*\n.*\S {2}|^\[\[.*\n /m.test(text);

const Text = ({ text, kind = "text" }: { text: string; kind?: string }) => (
  <pre class={`printed-${kind === "text" && isTable(text) ? "table" : kind}`} tabIndex={0}>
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
      return <Curve {...item} />;
  }
}

export const Output = ({ items }: { items: Shown[] }) => (
  <>
    {items.map((item) => (
      <Item item={item} />
    ))}
  </>
);
