import { scaleLinear } from "d3-scale";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

declare const PALETTE: Record<string, string>; // reader_core.plots', put here by the bundler

const CELL = 12;
const STEPS = 64;
const ramp = (colour: string) => {
  const scale = scaleLinear([0, STEPS], [PALETTE.paper, colour]);
  return Array.from({ length: STEPS + 1 }, (_, step) => scale(step));
};
const [INK, POSITIVE, NEGATIVE] = [PALETTE.ink, PALETTE.positive, PALETTE.negative].map(ramp);

interface Props {
  /** A square picture, row by row. Blank paper while undefined. */
  values?: number[];
  /** What a screen reader says. */
  name: string;
  /** Draws signed numbers, with full colour at ±limit. Without it, 0 is paper and 1 is ink. */
  limit?: number;
  caption?: ComponentChildren;
  selected?: number;
  /** Lets a pointer or the arrow keys choose a pixel. */
  onSelect?: (pixel: number) => void;
}

function paint(canvas: HTMLCanvasElement, values: number[], side: number, limit?: number) {
  const pen = canvas.getContext("2d")!;
  pen.fillStyle = PALETTE.paper;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  values.forEach((value, pixel) => {
    const share = limit === undefined ? Math.max(value, 0) : value / (limit || 1);
    const step = Math.round(Math.min(Math.abs(share), 1) * STEPS);
    if (!step) return;
    const [x, y] = [(pixel % side) * CELL, Math.floor(pixel / side) * CELL];
    pen.fillStyle = (limit === undefined ? INK : share < 0 ? NEGATIVE : POSITIVE)[step];
    pen.fillRect(x, y, CELL, CELL);
    if (share < -0.15) {
      pen.fillStyle = share < -0.65 ? PALETTE.paper : PALETTE.ink;
      pen.fillRect(x + 4, y + 5, 4, 2); // a minus sign, so that colour is not the only clue
    }
  });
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

export const placeOf = (pixel: number): string =>
  `row ${Math.floor(pixel / 8)}, column ${pixel % 8}`;

export function PixelGrid({ values = [], name, limit, caption, selected, onSelect }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const side = Math.round(Math.sqrt(values.length)) || 8;
  useLayoutEffect(() => paint(canvas.current!, values, side, limit), [values.join(), limit]);

  const point = (event: MouseEvent) => {
    const box = canvas.current!.getBoundingClientRect();
    const [down, across] = [event.clientY - box.top, event.clientX - box.left];
    onSelect?.(cellAt((down / box.height) * side, (across / box.width) * side, side));
  };
  const behaviour = onSelect
    ? ({
        role: "slider",
        tabIndex: 0,
        "aria-valuemin": 0,
        "aria-valuemax": side * side - 1,
        "aria-valuenow": selected ?? 0,
        "aria-valuetext": placeOf(selected ?? 0),
        onClick: point,
        onPointerMove: (event: PointerEvent) => event.buttons && point(event),
        onKeyDown: (event: KeyboardEvent) => {
          const next = stepped(event, selected ?? 0, side);
          if (event.defaultPrevented) onSelect(next);
        },
      } as const)
    : ({ role: "img" } as const);
  const share = (cells: number) => `${(100 * cells) / side}%`;

  return (
    <div class="pixel-grid">
      <div class="pixels" aria-label={name} {...behaviour}>
        <canvas ref={canvas} width={side * CELL} height={side * CELL} />
        {selected !== undefined && (
          <span
            class="chosen-pixel"
            style={{
              left: share(selected % side),
              top: share(Math.floor(selected / side)),
              width: share(1),
            }}
          />
        )}
      </div>
      {caption !== undefined && <div class="label">{caption}</div>}
    </div>
  );
}
