// One image's forward pass through a network. Maps lie one after another, each row by row.
import { range } from "./format.ts";
import { scores, softmax } from "./forward.ts";

export interface Layer {
  kind: "Dense" | "ReLU" | "Convolution" | "MaxPool";
  table: number[][];
}

export const bend = (x: number[]): number[] => x.map((value) => Math.max(0, value));

/** The 3 × 3 neighbours of a place, in every map. */
export function patchAt(x: number[], side: number, place: number): number[] {
  const patch = [];
  const [row, column] = [Math.floor(place / side), place % side];
  for (let start = 0; start < x.length; start += side * side) {
    for (let down = row - 1; down <= row + 1; down++) {
      for (let across = column - 1; across <= column + 1; across++) {
        const inside = down >= 0 && down < side && across >= 0 && across < side;
        patch.push(inside ? x[start + down * side + across] : 0);
      }
    }
  }
  return patch;
}

export function convolve(table: number[][], x: number[], side: number): number[] {
  const byPlace = range(side * side).map((place) => scores(table, patchAt(x, side, place)));
  return table.flatMap((_, map) => byPlace.map((outputs) => outputs[map]));
}

export const pool = (x: number[], side: number): number[] =>
  range(x.length / 4).map((n) => {
    const corner = 2 * (side * Math.floor((2 * n) / side) + (n % (side / 2)));
    return Math.max(x[corner], x[corner + 1], x[corner + side], x[corner + side + 1]);
  });

export function probabilities(layers: Layer[], image: number[]): number[] {
  let [x, side] = [image, Math.sqrt(image.length)];
  for (const { kind, table } of layers) {
    if (kind === "Dense") x = scores(table, x);
    else if (kind === "ReLU") x = bend(x);
    else if (kind === "Convolution") x = convolve(table, x, side);
    else [x, side] = [pool(x, side), side / 2];
  }
  return softmax(x);
}
