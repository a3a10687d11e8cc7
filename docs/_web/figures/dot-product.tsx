import { Choice, ImageChoice } from "../components/Choice.tsx";
import { fixed, range } from "../components/format.ts";
import { scores } from "../components/forward.ts";
import type { Figure } from "../components/Frame.tsx";
import { PixelGrid } from "../components/PixelGrid.tsx";
import { Readout } from "../components/Readout.tsx";
import { useSettings, whole } from "../components/settings.ts";
import { weightLimit } from "../components/WeightPictures.tsx";

interface Data {
  theta: number[][];
  images: number[][];
  labels: number[];
}

export default {
  hint: "Pick a pixel to see its term. Which digit’s weights score highest?",
  View({ data: { theta, images, labels } }) {
    const [{ image, digit, pixel }, set] = useSettings({
      image: whole(images.length, 3),
      digit: whole(10, 4),
      pixel: whole(64, 44),
    });
    const [bias, ...weights] = theta[digit];
    const products = weights.map((weight, j) => weight * images[image][j]);
    const score = scores(theta, images[image])[digit];
    const panels = [
      { name: "image", sign: "", values: images[image] },
      { name: `weights for ${digit}`, sign: "× ", values: weights, limit: weightLimit(theta) },
      { name: "products", sign: "≈ ", values: products, limit: weightLimit(theta) },
    ];
    return (
      <>
        <div class="trio">
          {panels.map(({ sign, ...panel }) => (
            <PixelGrid
              {...panel}
              selected={pixel}
              onSelect={(pixel) => set({ pixel })}
              caption={
                <>
                  {panel.name}
                  <b class="term">{sign + fixed(panel.values[pixel], 2)}</b>
                </>
              }
            />
          ))}
        </div>
        <Readout
          items={[
            ["all 64 products", fixed(score - bias, 2)],
            ["+ bias", fixed(bias, 2)],
            ["= score", fixed(score, 2), "accent"],
          ]}
        />
        <Choice
          label="weights for"
          values={range(10)}
          value={digit}
          onChange={(digit) => set({ digit })}
        />
        <ImageChoice
          label="image"
          images={images}
          labels={labels}
          value={image}
          onChange={(image) => set({ image })}
        />
      </>
    );
  },
} satisfies Figure<Data>;
