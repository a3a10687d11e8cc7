// Turns strokes into an image like those of the data: see "The drawing pad" in the reference.
import { clamp } from "../components/placement.ts";
import type { Point } from "./strokes.ts";

const SIDE = 32; // the bitmap, whose 4 × 4 blocks are the pixels
const HEIGHT = 28; // leaves room for the pen's own width
const USUAL_SPREAD = 0.16; // of a digit's path from side to side, as a share of its height
const PEN_RADIUS = { least: 1.5, most: 5.5 };
const SMALLEST = 0.02; // anything less is a tap

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const extent = (values: number[]) => Math.max(...values) - Math.min(...values);
const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Points at equal distances along the strokes, so that the speed of the hand does not count. */
function evenlySpaced(strokes: Point[][]): Point[] {
  const lengths = strokes.flatMap((stroke) =>
    stroke.slice(1).map((to, i) => distance(stroke[i], to)),
  );
  const gap = (mean(lengths) * lengths.length) / 100;
  return strokes.flatMap((stroke) => {
    const points = [stroke[0]];
    let ahead = gap;
    stroke.slice(1).forEach((to, i) => {
      const [from, length] = [stroke[i], distance(stroke[i], to)];
      for (; ahead < length; ahead += gap) {
        const share = ahead / length;
        points.push([from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]);
      }
      ahead -= length;
    });
    return points;
  });
}

/** Stands the digit upright, at full height and near the usual width, centred on its ink. */
function placed(points: Point[]): Point[] {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [middleX, middleY] = [mean(xs), mean(ys)];
  const height = Math.max(extent(ys), extent(xs) / 3); // a dash is not stretched into a wall
  const dx = xs.map((x) => (x - middleX) / height);
  const dy = ys.map((y) => (y - middleY) / height);

  const slant = mean(dx.map((x, i) => x * dy[i])) / (mean(dy.map((y) => y * y)) || 1);
  const upright = dx.map((x, i) => x - clamp(slant, -0.8, 0.8) * dy[i]);
  const spread = Math.sqrt(mean(upright.map((x) => x * x)));
  const widen = Math.min(1.5, (USUAL_SPREAD / spread) ** 0.7); // a 1 must stay narrow
  const level = (Math.max(...dy) + Math.min(...dy)) / 2;
  return upright.map((x, i) => [
    SIDE / 2 + HEIGHT * widen * x,
    SIDE / 2 + HEIGHT * (dy[i] - level),
  ]);
}

/** The 64 pixels, drawn with the pen that gives about `usualInk` in all. None for a tap. */
export function normalise(strokes: Point[][], usualInk: number): number[] | undefined {
  const lines = strokes.filter((stroke) => stroke.some((to) => distance(stroke[0], to) > SMALLEST));
  if (!lines.length) return undefined;
  const path = placed(evenlySpaced(lines));

  const squared = new Float64Array(SIDE * SIDE).fill(Infinity); // each dot's distance from it
  for (const [x, y] of path) {
    const reach = (middle: number) =>
      [-1, 1].map((side) => clamp(Math.round(middle + side * (PEN_RADIUS.most + 1)), 0, SIDE));
    const [[left, right], [top, bottom]] = [reach(x), reach(y)];
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const [across, down, dot] = [column + 0.5 - x, row + 0.5 - y, row * SIDE + column];
        squared[dot] = Math.min(squared[dot], across * across + down * down);
      }
    }
  }
  const wanted = Math.sqrt(squared.slice().sort()[Math.round(16 * usualInk)]);
  const pen = clamp(wanted, PEN_RADIUS.least, PEN_RADIUS.most);

  const image = Array<number>(64).fill(0);
  squared.forEach((value, dot) => {
    const [row, column] = [Math.floor(dot / SIDE / 4), Math.floor((dot % SIDE) / 4)];
    if (Math.sqrt(value) <= pen) image[8 * row + column] += 1 / 16;
  });
  return image;
}
