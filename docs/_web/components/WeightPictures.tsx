import { largestSize, range } from "./format.ts";
import { PixelGrid } from "./PixelGrid.tsx";

interface Props {
  /** One row per class: the bias, then the weights. Ten hatched places while undefined. */
  theta?: number[][];
  limit?: number;
  /** A number to write under each picture, and what that number is. */
  note?: (k: number) => string;
  noteName?: string;
  /** Whether to pick a class out with a frame. */
  marked?: (k: number) => boolean;
  /** Two rows of large pictures, even on a wide screen. */
  roomy?: boolean;
}

export const weightLimit = (theta: number[][]): number =>
  largestSize(theta.flatMap((row) => row.slice(1)));

/** A reader's weight pictures, all on one scale. */
export function WeightPictures({ theta, limit, note, noteName, marked, roomy }: Props) {
  const scale = limit ?? weightLimit(theta ?? []);
  return (
    <div class={roomy ? "weight-pictures roomy" : "weight-pictures"}>
      {range(theta?.length ?? 10).map((k) => (
        <div class={marked?.(k) ? "marked" : ""}>
          <PixelGrid
            values={theta?.[k].slice(1)}
            limit={scale}
            name={`Picture for ${k}`}
            caption={
              <>
                <b>{k}</b>
                {note && <span data-value={`${noteName} ${k}`}>{note(k)}</span>}
              </>
            }
          />
        </div>
      ))}
      {noteName && <div class="note-name">under each digit: its {noteName}</div>}
    </div>
  );
}
