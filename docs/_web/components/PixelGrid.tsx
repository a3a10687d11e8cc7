import { scaleLinear } from "d3-scale";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { fixed, range } from "./format.ts";
import { useScrub } from "./scrub.ts";

declare const PALETTE: Record<string, string>; // reader_core.plots', put here by the bundler

const CELL = 8;
const STEPS = 64;

/** The shades from paper to a colour, each as the four bytes of one dot of an ImageData. */
function ramp(colour: string): Uint32Array {
  const bytes = (hex: string) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  const scale = scaleLinear([0, STEPS], [bytes(PALETTE.paper), bytes(colour)]);
  const shades = range(STEPS + 1).flatMap((step) => [...scale(step), 255]);
  return new Uint32Array(Uint8ClampedArray.from(shades).buffer);
}
const [INK, POSITIVE, NEGATIVE] = [PALETTE.ink, PALETTE.positive, PALETTE.negative].map(ramp);

interface Props {
  /** A square picture, row by row. While undefined, its place is hatched: blank paper means zeros. */
  values?: number[];
  /** What a screen reader says. */
  name: string;
  /** Draws signed numbers, with full colour at ±limit. Without it, 0 is paper and 1 is ink. */
  limit?: number;
  caption?: ComponentChildren;
  selected?: number;
  /** How many pixels on each side of the selected one its frame takes in. */
  reach?: number;
  /** Writes each value on its pixel, to this many places. For a very small picture. */
  places?: number;
  /** Lets a pointer or the arrow keys choose a pixel. */
  onSelect?: (pixel: number) => void;
}

function paint(canvas: HTMLCanvasElement, values: number[], side: number, limit?: number) {
  const width = side * CELL;
  const picture = new ImageData(width, width);
  const dots = new Uint32Array(picture.data.buffer);
  for (let pixel = 0; pixel < side * side; pixel++) {
    const value = values[pixel];
    const share = limit === undefined ? Math.max(value, 0) : value / (limit || 1);
    const shades = limit === undefined ? INK : share < 0 ? NEGATIVE : POSITIVE;
    const shade = shades[Math.round(Math.min(Math.abs(share), 1) * STEPS)];
    const corner = (Math.floor(pixel / side) * width + (pixel % side)) * CELL;
    for (let down = 0; down < CELL; down++) {
      for (let across = 0; across < CELL; across++) dots[corner + down * width + across] = shade;
    }
    if (share < -0.15) {
      // A minus sign, so that colour is not the only clue.
      const middle = corner + (CELL / 2) * (width + 1);
      dots.fill(INK[share < -0.65 ? 0 : STEPS], middle - 2, middle + 2);
    }
  }
  canvas.getContext("2d")!.putImageData(picture, 0, 0);
}

/** The cell of a square grid that an arrow key leads to. */
export function stepped(event: KeyboardEvent, cell: number, side: number): number {
  const moves: Record<string, number[]> = {
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
  };
  if (!(event.key in moves)) return cell;
  event.preventDefault();
  const [down, across] = moves[event.key];
  return cellAt(Math.floor(cell / side) + down, (cell % side) + across, side);
}

function cellAt(row: number, column: number, side: number): number {
  const inside = (place: number) => Math.min(side - 1, Math.max(0, Math.floor(place)));
  return inside(row) * side + inside(column);
}

export const placeOf = (pixel: number, side = 8): string =>
  `row ${Math.floor(pixel / side)}, column ${pixel % side}`;

export function PixelGrid(props: Props) {
  const { values, name, limit, caption, selected, reach = 0, places, onSelect } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const side = Math.round(Math.sqrt(values?.length ?? 0)) || 8;
  useLayoutEffect(() => values && paint(canvas.current!, values, side, limit), [values, limit]);

  const scrub = useScrub(
    onSelect && ((across, down) => onSelect(cellAt(down * side, across * side, side))),
  );
  const behaviour = onSelect
    ? ({
        role: "slider",
        tabIndex: 0,
        "aria-valuemin": 0,
        "aria-valuemax": side * side - 1,
        "aria-valuenow": selected ?? 0,
        "aria-valuetext": placeOf(selected ?? 0, side),
        ...scrub,
        onKeyDown: (event: KeyboardEvent) => {
          const next = stepped(event, selected ?? 0, side);
          if (event.defaultPrevented) onSelect(next);
        },
      } as const)
    : ({ role: "img" } as const);
  const share = (cells: number) => `${(100 * cells) / side}%`;

  return (
    <div class="pixel-grid">
      <div
        class={values ? (onSelect ? "pixels scrub" : "pixels") : "pixels awaited"}
        aria-label={values ? name : `${name}, not loaded`}
        {...behaviour}
      >
        <canvas ref={canvas} width={side * CELL} height={side * CELL} />
        {places !== undefined && (
          <div class="pixel-values" style={{ "--side": side }}>
            {values?.map((value) => (
              <span>{fixed(value, places)}</span>
            ))}
          </div>
        )}
        {selected !== undefined && (
          <span
            class="chosen-pixel"
            style={{
              left: share((selected % side) - reach),
              top: share(Math.floor(selected / side) - reach),
              width: share(1 + 2 * reach),
            }}
          />
        )}
      </div>
      {caption !== undefined && <div class="label">{caption}</div>}
    </div>
  );
}
