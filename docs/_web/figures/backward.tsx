import { ImageChoice } from "../components/Choice.tsx";
import { fixed, largestSize, range } from "../components/format.ts";
import type { Figure } from "../components/Frame.tsx";
import { PixelGrid } from "../components/PixelGrid.tsx";
import { Readout } from "../components/Readout.tsx";
import { useSettings, whole } from "../components/settings.ts";
import { SignedBars } from "../components/SignedBars.tsx";
import { Player, Slider } from "../components/Slider.tsx";

type Pass = Record<"u" | "h" | "s" | "p" | "r_s" | "r_h" | "r_u", number[]>;

interface Data {
  images: number[][];
  labels: number[];
  shown: number;
  passes: Pass[];
}

const STORY = [
  "An image comes in.",
  "Each unit adds its bias to its dot product with the image.",
  "The bend silences every unit whose sum is negative.",
  "The units vote, and their votes add up to ten scores.",
  "Softmax turns the scores into probabilities.",
  "Take away the truth. What is left is the scores’ residual.",
  "Each unit is blamed for those errors, through its votes.",
  "A unit that was off passes nothing back.",
  "Each unit’s gradient is the image, times its residual.",
];

export default {
  hint: "Step through the journey. Then follow a unit that is on, and one that is off.",
  View({ data }) {
    const units = range(data.passes[0].u.length);
    const [{ step, image, unit }, set] = useSettings({
      step: whole(STORY.length, STORY.length - 1),
      image: whole(data.images.length, data.shown),
      unit: whole(units.length, 0),
    });
    const [x, label, pass] = [data.images[image], data.labels[image], data.passes[image]];
    const stage = (at: number, title: string, values: number[], like = values) => {
      const isUnits = values.length === units.length;
      return (
        <div class={`stage-box ${at === step ? "now" : at > step ? "to-come" : ""}`}>
          <span>{title}</span>
          <SignedBars
            values={at <= step ? values : undefined}
            name={at <= step ? `${title}: ${values.map((v) => fixed(v, 2)).join(", ")}` : title}
            domain={[Math.min(0, ...like), Math.max(...like)]}
            colour={title.startsWith("↑") ? "loss" : "text"}
            marked={isUnits ? unit : label}
          />
        </div>
      );
    };
    const known = (at: number, values: number[], places: number) =>
      at <= step ? fixed(values[unit], places) : "?";
    const hot = range(10).map((k) => Number(k === label));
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
        <div class="journey">
          <div class={`stage-box start ${step ? "" : "now"}`}>
            <PixelGrid values={x} name={`The image, a ${label}`} />
            <span>↓ x, with the label {label}</span>
          </div>
          <div class={`stage-box gradients ${step === 8 ? "now" : "to-come"}`}>
            {units.map((j) => (
              <PixelGrid
                values={step === 8 ? x.map((pixel) => pixel * pass.r_u[j]) : undefined}
                limit={largestSize(pass.r_u)}
                name={`The gradient of unit ${j}`}
              />
            ))}
          </div>
          {stage(1, "↓ u = a + Ux", pass.u)}
          {stage(7, "↑ rᵘ = rʰ where on", pass.r_u, pass.r_h)}
          {stage(2, "↓ h = max(0, u)", pass.h, pass.u)}
          {stage(6, "↑ rʰ = Wᵀrˢ", pass.r_h)}
          {stage(3, "↓ s = b + Wh", pass.s)}
          {stage(5, "↑ rˢ = p − hot(y)", pass.r_s)}
          {stage(4, "↓ p = softmax(s)", pass.p, hot)}
          {stage(5, "hot(y)", hot)}
        </div>
        <Readout
          items={[
            ["u", known(1, pass.u, 2)],
            ["h", known(2, pass.h, 2)],
            ["rʰ", known(6, pass.r_h, 3), "loss"],
            ["rᵘ", known(7, pass.r_u, 3), "loss"],
          ]}
        />
        <Slider label="of unit" values={units} value={unit} onChange={(unit) => set({ unit })} />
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
