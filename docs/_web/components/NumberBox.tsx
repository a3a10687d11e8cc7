import { useState } from "preact/hooks";

import { clamp } from "./placement.ts";

interface Props {
  label: string;
  /** The whole numbers from 0 to this are on offer. */
  last: number;
  value: number;
  onChange: (value: number) => void;
}

/** A number that is not on offer gives the nearest that is, and the box says why. */
export function NumberBox({ label, last, value, onChange }: Props) {
  // What was typed stands only as long as the value that it led to.
  const [typed, setTyped] = useState<{ text: string; value: number }>();
  const read = (box: HTMLInputElement) => {
    const asked = box.value ? box.valueAsNumber : value;
    const given = clamp(Math.round(asked), 0, last);
    setTyped({ text: box.value, value: given });
    onChange(given);
    box.setCustomValidity(given === asked ? "" : `These run from 0 to ${last}. Here is ${given}.`);
    if (given !== asked) box.reportValidity();
  };
  const leave = (box: HTMLInputElement) => {
    setTyped(undefined);
    box.setCustomValidity("");
  };
  return (
    <label class="number-box">
      {label}
      <input
        type="number"
        inputMode="numeric"
        min={0}
        max={last}
        value={typed?.value === value ? typed.text : value}
        onInput={(event) => read(event.currentTarget)}
        onBlur={(event) => leave(event.currentTarget)}
      />
    </label>
  );
}
