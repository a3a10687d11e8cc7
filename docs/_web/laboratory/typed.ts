/** The settings as they are typed, and what they mean. laboratory/settings.py has their table. */
import { readings } from "../answers/reading.ts";
import { fixed } from "../components/format.ts";
import type { Settings } from "../python/protocol.ts";

export interface Table {
  defaults: Settings;
  choices: Record<string, string[]>;
  limits: Record<string, number[]>;
  usual_steps: Record<string, number>;
  presets: { name: string; question: string; changes: Settings }[];
}

export type Typed = Record<string, string>;

export const LABELS: Record<string, string> = {
  reader: "reader",
  layers: "layers",
  units: "units",
  filters: "filters",
  start: "start",
  method: "method",
  step: "step size",
  schedule: "schedule",
  batch: "batch size",
  epochs: "epochs",
  lam: "λ",
  images: "images",
  distortion: "distortion",
  seed: "seed",
  mine: "copies of yours",
};
const FRACTIONAL = ["step", "lam"];
const READERS_OF: Record<string, string[] | undefined> = {
  layers: ["hidden", "convolutional"],
  units: ["hidden"],
  filters: ["convolutional"],
};

export const applies = (name: string, reader: string) => READERS_OF[name]?.includes(reader) ?? true;

export const asTyped = (settings: Settings): Typed =>
  Object.fromEntries(Object.entries(settings).map(([name, value]) => [name, String(value)]));

/** The number in a box, or else what is wrong with it. */
function numberIn(name: string, text: string, [least, most]: number[]): number | string {
  const isWhole = !FRACTIONAL.includes(name);
  const values = readings(text, isWhole).map(({ value }) => value);
  const box = `“${LABELS[name]}”`;
  if (!values.length) return `${box} needs a number.`;
  if (values.length > 1) return `${box} could mean ${values.join(" or ")}. Type one of those.`;
  const [value] = values;
  if (isWhole && !Number.isInteger(value)) return `${box} must be a whole number.`;
  if (value >= least && value <= most) return value;
  const written = (limit: number) => (isWhole ? fixed(limit) : limit && limit.toExponential());
  return `${box} must be from ${written(least)} to ${written(most)}.`;
}

export function settingsIn(typed: Typed, { defaults, limits }: Table) {
  const settings = { ...defaults };
  const faults: Record<string, string> = {};
  for (const name of Object.keys(defaults).filter((name) => applies(name, typed.reader))) {
    const value = name in limits ? numberIn(name, typed[name], limits[name]) : typed[name];
    if (name in limits && typeof value === "string") faults[name] = value;
    else settings[name] = value;
  }
  return { settings, faults };
}

export const brief = (value: number | string): string =>
  typeof value === "number" && value >= 1e6 ? value.toExponential() : String(value);

/** How a run differs from the usual one. */
export const summary = (settings: Settings, defaults: Settings): string =>
  Object.keys(defaults)
    .filter((name) => settings[name] !== defaults[name])
    .map((name) => `${LABELS[name]} ${brief(settings[name])}`)
    .join(", ") || "the usual settings";
