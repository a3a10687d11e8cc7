import { useEffect, useState } from "preact/hooks";

interface Props {
  label: string;
  /** The values on offer, in order. */
  values: number[];
  value: number;
  onChange: (value: number) => void;
  format?: (value: number) => string;
}

export const nearest = (values: number[], target: number): number =>
  values.reduce((best, each) => (Math.abs(each - target) < Math.abs(best - target) ? each : best));

/** Evenly spaced values from one end to the other, `perUnit` of them to each unit. */
export const grid = (from: number, to: number, perUnit: number): number[] =>
  Array.from({ length: (to - from) * perUnit + 1 }, (_, i) => (from * perUnit + i) / perUnit);

export function Slider({ label, values, value, onChange, format = String }: Props) {
  return (
    <label class="slider">
      <span>{label}</span>
      <span class="track">
        <input
          type="range"
          aria-label={label}
          aria-valuetext={format(value)}
          min={0}
          max={values.length - 1}
          value={values.indexOf(value)}
          onInput={(event) => onChange(values[event.currentTarget.valueAsNumber])}
        />
      </span>
      <b aria-hidden="true">
        <span>{format(value)}</span>
      </b>
    </label>
  );
}

/** A slider through time. It moves by itself only when asked to. */
export function Player({ pause, ...slider }: Props & { pause: number }) {
  const { values, value, onChange } = slider;
  const [playing, setPlaying] = useState(false);
  const next = values.at(values.indexOf(value) + 1);
  useEffect(() => {
    if (!playing) return;
    if (next === undefined) return setPlaying(false);
    const timer = setTimeout(() => onChange(next), pause);
    return () => clearTimeout(timer);
  }, [playing, next]);
  const toggle = () => {
    if (!playing && next === undefined) onChange(values[0]);
    setPlaying(!playing);
  };
  const scrub = (to: number) => {
    setPlaying(false);
    onChange(to);
  };
  return (
    <div class="player">
      <button type="button" onClick={toggle}>
        {playing ? "Pause" : "Play"}
      </button>
      <Slider {...slider} onChange={scrub} />
    </div>
  );
}
