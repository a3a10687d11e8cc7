/** Put each label beside its point, inside the picture and clear of the others. */

/** The way from a point to its label, across and down. */
const SIDES = {
  "above right": [1, -1],
  above: [0, -1],
  "above left": [-1, -1],
  right: [1, 0],
  left: [-1, 0],
  "below right": [1, 1],
  below: [0, 1],
  "below left": [-1, 1],
};
export type Side = keyof typeof SIDES;

export interface Point {
  x: number;
  y: number;
}

export interface Label extends Point {
  text: string;
  /** Where it goes if there is room. */
  side?: Side;
  /** The radius of a mark at the point, which no label may cover. */
  clear?: number;
}

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

const HEIGHT = 16;
const GAP = 4;
/** The core of a dot. Less than the gap, so that a label stays put as a dot passes by. */
const DOT = 3;

/** In pixels, and a little generous. To measure it would slow every redraw. */
const widthOf = (text: string) =>
  [...text].reduce(
    (sum, sign) => sum + (/[ .,ilt-]/.test(sign) ? 4.6 : /[mΘ]/.test(sign) ? 12 : 7.8),
    2,
  );

const around = (x: number, y: number, across: number, down = across): Box => ({
  left: x - across,
  right: x + across,
  top: y - down,
  bottom: y + down,
});

const shared = (a: Box, b: Box) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

export const clamp = (value: number, low: number, high: number) =>
  Math.min(high, Math.max(low, value));

/** The labels, with x and y moved to the centre of their text. Earlier ones choose first. */
export function placed<T extends Label>(labels: T[], room: Box, dots: Point[] = []): T[] {
  const taken = [
    ...labels.flatMap(({ x, y, clear }) => (clear ? [around(x, y, clear)] : [])),
    ...dots.map(({ x, y }) => around(x, y, DOT)),
  ];
  return labels.map((label) => {
    const [across, down] = [widthOf(label.text) / 2, HEIGHT / 2];
    const ways = [SIDES[label.side ?? "above right"], ...Object.values(SIDES)];
    const options = [GAP, GAP + HEIGHT].flatMap((gap) =>
      ways.map(([right, below]) => {
        const reach = gap + (label.clear ?? 0);
        const sideways = right * (across + (below ? 0 : reach));
        const x = clamp(label.x + sideways, room.left + across, room.right - across);
        const y = clamp(label.y + below * (down + reach), room.top + down, room.bottom - down);
        const box = around(x, y, across, down);
        return { x, y, box, covered: taken.reduce((sum, other) => sum + shared(box, other), 0) };
      }),
    );
    const { x, y, box } = options.reduce((best, each) =>
      each.covered < best.covered ? each : best,
    );
    taken.push(box);
    return { ...label, x, y };
  });
}
