import { ImageChoice } from "../components/Choice.tsx";
import { precise, signed } from "../components/format.ts";
import type { Figure } from "../components/Frame.tsx";
import { useSettings, whole } from "../components/settings.ts";
import { WeightPictures } from "../components/WeightPictures.tsx";

interface Data {
  images: number[][];
  labels: number[];
  residuals: Record<string, number[][]>;
  lengths: Record<string, number[]>;
}

/** For each reader and image, the gradient. */
type Large = Record<string, number[][][]>;

export default {
  hint: "Choose other images. Which of them still have something to teach Θ⋆?",
  View({ data, large }) {
    const [{ image }, set] = useSettings({ image: whole(data.images.length, 3) });
    return (
      <>
        <ImageChoice
          label="image"
          images={data.images}
          labels={data.labels}
          value={image}
          onChange={(image) => set({ image })}
        />
        {Object.entries(data.residuals).map(([reader, residuals]) => (
          <div>
            <div class="axis-name one-line" role="status">
              <b>At {reader}</b>: length{" "}
              <b data-value={reader}>{precise(data.lengths[reader][image])}</b>
            </div>
            <WeightPictures
              theta={large?.[reader][image]}
              limit={0.7}
              marked={(k) => k === data.labels[image]}
              note={(k) => signed(residuals[image][k], 2)}
              noteName="residual"
            />
          </div>
        ))}
      </>
    );
  },
} satisfies Figure<Data, Large>;
