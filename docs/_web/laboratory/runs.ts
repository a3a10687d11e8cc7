/** A run of the laboratory as it is saved: its settings, curves and code, but not its weights. */
import type { Reading, Settings } from "../python/protocol.ts";
import { digest } from "../work/digest.ts";
import { type Entries, isObject, parsed, RUN } from "../work/format.ts";

export interface Run extends Omit<Reading, "layers"> {
  /** When it was started, in milliseconds. This tells one run from another. */
  began: number;
  number: number;
  settings: Settings;
}

export const MOST_RUNS = 50;
/** A curve changes fastest at first, so those epochs are all kept. */
const FIRST_POINTS = 40;
const LATER_POINTS = 60;
const STATES = ["unfinished", "finished", "diverged"];

export const epochOf = ({ points }: Run): number => points.at(-1)!.epoch;

/** It is named by its content, so that imports can only add runs, and never clash. */
export function entryOf(run: Run): [name: string, text: string] {
  const { began, number, settings, state, sizes, code } = run;
  const stride = Math.ceil((run.points.length - FIRST_POINTS) / LATER_POINTS);
  const points = run.points
    .filter((_, n, all) => n < FIRST_POINTS || n % stride === 0 || n === all.length - 1)
    .map((at) => [at.epoch, Number(at.objective.toPrecision(7)), at.training, at.validation]);
  const text = JSON.stringify({ began, number, settings, state, sizes, points, code });
  return [RUN + digest(text), text];
}

const isAmount = (value: unknown): value is number =>
  typeof value === "number" && value >= 0 && value < 1e300;
const isCount = (value: unknown): value is number => isAmount(value) && Number.isSafeInteger(value);
const isSize = (value: unknown): value is number => isCount(value) && value > 0;
const isPoint = (value: unknown): value is number[] =>
  Array.isArray(value) &&
  value.length === 4 &&
  value.every((each, n) => (n === 1 ? isAmount(each) : isCount(each)));
const isSettings = (value: unknown): value is Settings =>
  isObject(value) &&
  isSize(value.epochs) &&
  Object.values(value).every((each) => isAmount(each) || typeof each === "string");

/** Undefined unless all of it can be drawn: the text may have come from any file. */
function runIn(text: string): Run | undefined {
  const saved = parsed(text);
  if (!isObject(saved)) return undefined;
  const { began, number, settings, state, sizes, points, code } = saved;
  const isSound =
    isSize(began) &&
    isSize(number) &&
    isSettings(settings) &&
    STATES.includes(state as string) &&
    isObject(sizes) &&
    isSize(sizes.training) &&
    isSize(sizes.validation) &&
    Array.isArray(points) &&
    points.length > 0 &&
    points.every(isPoint) &&
    typeof code === "string";
  if (!isSound) return undefined;
  const named = points.map(([epoch, objective, training, validation]) => {
    return { epoch, objective, training, validation };
  });
  return { ...saved, points: named } as unknown as Run;
}

/** The saved runs, by the names of their entries. A run may be there at several stages. */
export function runsIn(entries: Entries): Map<string, Run> {
  const runs = new Map<string, Run>();
  for (const [name, { text }] of entries) {
    const run = name.startsWith(RUN) && runIn(text);
    if (run) runs.set(name, run);
  }
  return runs;
}

/** Each run once, at its furthest, with the oldest first. Of two alike, the later given wins. */
export function furthest(stages: Run[]): Run[] {
  const reach = (run: Run) => epochOf(run) + Number(run.state === "diverged");
  const ordered = stages.toSorted((a, b) => a.began - b.began || reach(a) - reach(b));
  return [...new Map(ordered.map((run) => [run.began, run])).values()];
}

/** Runs from two browsers may share a number. The later ones are then 3b, 3c and so on. */
export function labelOf(run: Run, runs: Run[]): string {
  const before = runs.filter(({ number, began }) => number === run.number && began < run.began);
  return run.number + (before.length ? (before.length + 10).toString(36) : "");
}
