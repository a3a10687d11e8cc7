import { ImageChoice } from "../components/Choice.tsx";
import { fixed, range } from "../components/format.ts";
import type { Figure } from "../components/Frame.tsx";
import { Readout } from "../components/Readout.tsx";
import { useSettings, whole } from "../components/settings.ts";
import { SignedBars } from "../components/SignedBars.tsx";
import { Player } from "../components/Slider.tsx";

interface Entry {
  value: number[];
  links: { to: number; sent: number[] }[];
}

interface Data {
  names: string[];
  images: number[][];
  labels: number[];
  shown: number;
  tapes: Entry[][];
}

const STORY = [
  "The ten scores of an image go on the tape.",
  "Find the largest.",
  "Take it from every score. That uses s again.",
  "Take the exponential of each.",
  "Add them up.",
  "Take the logarithm.",
  "Pick the label’s entry. That uses d again.",
  "The loss. Its slope in itself is 1.",
  "A difference sends back +1 and −1.",
  "Picking sends its −1 to the label’s place in d.",
  "The logarithm divides its residual by t.",
  "A sum copies its residual to every term.",
  "The exponential adds e/t, which is p, to d’s.",
  "s gets that whole. m gets minus its sum: 0.",
  "The maximum has nothing to add. It is p − hot(y).",
];

function Numbers(props: { values?: number[]; name: string; colour: string; label: number }) {
  const { values, name, colour, label } = props;
  if (!values || values.length === 1) {
    const style = { color: `var(--${colour})` };
    return (
      <b data-value={name} style={style}>
        {values && fixed(values[0], 2)}
      </b>
    );
  }
  const spoken = `${name}: ${values.map((value) => fixed(value, 2)).join(", ")}`;
  // The residuals share one scale, so that a sum can be seen to be one.
  const domain: [number, number] =
    colour === "loss" ? [-1, 1] : [Math.min(0, ...values), Math.max(0, ...values)];
  return <SignedBars {...{ values, domain, colour }} name={spoken} marked={label} />;
}

export default {
  hint: "Step forward, and then back. Watch the residual of d as its second part arrives.",
  View({ data }) {
    const [{ step, image }, set] = useSettings({
      step: whole(STORY.length, STORY.length - 1),
      image: whole(data.images.length, data.shown),
    });
    const [tape, label] = [data.tapes[image], data.labels[image]];
    const last = tape.length - 1;
    const isBack = step > last;
    const now = isBack ? 2 * last + 1 - step : step;
    const partsOf = (n: number) =>
      (isBack ? tape.slice(now).reverse() : [])
        .flatMap(({ links }) => links)
        .flatMap(({ to, sent }) => (to === n ? [sent] : []));
    function residualOf(n: number) {
      if (n === last) return step >= last ? [1] : undefined;
      const parts = partsOf(n);
      return parts[0]?.map((_, k) => parts.reduce((sum, part) => sum + part[k], 0));
    }
    const [picked, softened] = partsOf(2).map((part) => fixed(part[label], 2));
    const both = residualOf(2);
    return (
      <>
        <Player
          label="step"
          values={range(STORY.length)}
          value={step}
          pause={1800}
          onChange={(step) => set({ step })}
        />
        <div class="story" role="status">
          {STORY[step]}
        </div>
        <div class="tape-graph">
          <span class="axis-name">value</span>
          <span class="axis-name">residual</span>
          <svg viewBox={`-4.4 -0.5 4.4 ${tape.length}`} preserveAspectRatio="none" aria-hidden>
            {tape.flatMap(({ links }, n) =>
              links.map(({ to }) => (
                <path
                  class={n === now ? (isBack ? "back" : "forward") : n > step ? "to-come" : ""}
                  d={`M0 ${to}A${n - to} ${(n - to) / 2} 0 0 0 0 ${n}`}
                />
              )),
            )}
          </svg>
          {tape.map(({ value }, n) => (
            <div class={n === now ? "now" : n > step ? "to-come" : ""}>
              <span>{data.names[n]}</span>
              <Numbers
                values={n <= step ? value : undefined}
                name={data.names[n]}
                colour="text"
                label={label}
              />
              <Numbers
                values={residualOf(n)}
                name={`residual of ${data.names[n]}`}
                colour="loss"
                label={label}
              />
            </div>
          ))}
        </div>
        <Readout
          items={[
            ["to d[y] from c", picked ?? "?", "loss"],
            ["from e", softened ?? "?", "loss"],
            ["together", both ? fixed(both[label], 2) : "?", "loss"],
          ]}
        />
        <ImageChoice
          label="image"
          images={data.images}
          labels={data.labels}
          value={image}
          onChange={(image) => set({ image })}
        />
      </>
    );
  },
} satisfies Figure<Data>;
