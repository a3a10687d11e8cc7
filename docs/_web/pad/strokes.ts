// A drawing as text that can stand in an address: four characters a point, "." between strokes.

/** Across and down, each from 0 to 1. */
export type Point = [number, number];

const LEVELS = 36 * 36 - 1;
/** Keeps the address within what web servers accept. A digit needs a few hundred. */
const LONGEST = 6000;

const encode = (point: Point): string =>
  point
    .map((place) => Math.round(Math.min(1, Math.max(0, place)) * LEVELS))
    .map((level) => level.toString(36).padStart(2, "0"))
    .join("");

export const extended = (text: string, point: Point, newStroke: boolean): string =>
  text + (text && newStroke ? "." : "") + encode(point);

export const isFull = (text: string): boolean => extended(text, [0, 0], true).length > LONGEST;

const decodePoint = (text: string): Point => [
  parseInt(text.slice(0, 2), 36) / LEVELS,
  parseInt(text.slice(2), 36) / LEVELS,
];

export const decode = (text: string): Point[][] =>
  text ? text.split(".").map((stroke) => stroke.match(/..../g)!.map(decodePoint)) : [];

export const isDrawing = (text: string): boolean =>
  text.length <= LONGEST && text.split(".").every((stroke) => /^([\da-z]{4})+$/.test(stroke));
