import { largestSize, range } from "./format";
import { PixelGrid } from "./PixelGrid";

interface Props {
  /** One row per class: the bias, then the weights. Ten blank pictures while undefined. */
  theta?: number[][];
  limit?: number;
  caption?: (k: number) => string;
  /** Classes to pick out with a frame. */
  marked?: number[];
}

export const weightLimit = (theta: number[][]): number =>
  largestSize(theta.flatMap((row) => row.slice(1)));

/** A reader's weight pictures, all on one scale. */
export function WeightPictures({ theta, limit, caption = String, marked = [] }: Props) {
  const scale = limit ?? weightLimit(theta ?? []);
  return (
    <div class="weight-pictures">
      {range(theta?.length ?? 10).map((k) => (
        <div class={marked.includes(k) ? "marked" : ""}>
          <PixelGrid
            values={theta?.[k].slice(1)}
            limit={scale}
            name={`Picture for ${k}`}
            caption={caption(k)}
          />
        </div>
      ))}
    </div>
  );
}
