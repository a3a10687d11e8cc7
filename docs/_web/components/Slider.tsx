import { useEffect, useRef, useState } from "preact/hooks";

import { useRangeScrub } from "./scrub.ts";

interface Props {
  label: string;
  /** The values on offer, in order. */
  values: number[];
  value: number;
  onChange: (value: number) => void;
  format?: (value: number) => string;
  /** Adds a button at each end, for where single steps matter and a finger is too blunt. */
  stepped?: boolean;
}

export const nearest = (values: number[], target: number): number =>
  values.reduce((best, each) => (Math.abs(each - target) < Math.abs(best - target) ? each : best));

/** Evenly spaced values from one end to the other, `perUnit` of them to each unit. */
export const grid = (from: number, to: number, perUnit: number): number[] =>
  Array.from({ length: (to - from) * perUnit + 1 }, (_, i) => (from * perUnit + i) / perUnit);

export function Slider({ label, values, value, onChange, format = String, stepped }: Props) {
  const at = values.indexOf(value);
  const scrub = useRangeScrub(at, (to) => onChange(values[to]));
  // At an end it is not `disabled`, which would drop the keyboard's focus.
  const step = (to: number, way: string, sign: string) =>
    stepped && (
      <button
        type="button"
        aria-label={`${label}: one ${way}`}
        aria-disabled={!(to in values)}
        onClick={() => to in values && onChange(values[to])}
      >
        {sign}
      </button>
    );
  return (
    <div class="slider">
      <span aria-hidden="true">{label}</span>
      <span class="track">
        {step(at - 1, "back", "−")}
        <span>
          <input
            type="range"
            aria-label={label}
            aria-valuetext={format(value)}
            min={0}
            max={values.length - 1}
            value={at}
            {...scrub}
          />
        </span>
        {step(at + 1, "forward", "+")}
      </span>
      <b aria-hidden="true">
        <span>{format(value)}</span>
      </b>
    </div>
  );
}

/** A slider through time. It moves by itself only when asked to. */
export function Player({ pause, ...slider }: Props & { pause: number }) {
  const { values, value, onChange } = slider;
  const [playing, setPlaying] = useState(false);
  // A figure may open part of the way through, but its first showing is of the whole.
  const begun = useRef(false);
  const next = values.at(values.indexOf(value) + 1);
  useEffect(() => {
    if (!playing) return;
    if (next === undefined) return setPlaying(false);
    const timer = setTimeout(() => onChange(next), pause);
    return () => clearTimeout(timer);
  }, [playing, next]);
  const toggle = () => {
    if (!playing && (next === undefined || !begun.current)) onChange(values[0]);
    begun.current = true;
    setPlaying(!playing);
  };
  const scrub = (to: number) => {
    begun.current = true;
    setPlaying(false);
    onChange(to);
  };
  return (
    <div class="player">
      <button type="button" onClick={toggle}>
        {playing ? "Pause" : "Play"}
      </button>
      <Slider {...slider} stepped onChange={scrub} />
    </div>
  );
}
