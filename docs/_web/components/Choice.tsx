import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";

import { range } from "./format.ts";
import { PixelGrid } from "./PixelGrid.tsx";
import { FigureName } from "./settings.ts";

interface Props<T> {
  label: string;
  values: T[];
  value?: T;
  onChange: (value: T) => void;
  show?: (value: T) => ComponentChildren;
  look?: "words" | "pictures";
}

export function Choice<T>({ label, values, value, onChange, show = String, look }: Props<T>) {
  const group = `${useContext(FigureName)}: ${label}`;
  return (
    <div class={`choice ${look ?? "words"}`} role="radiogroup" aria-label={label}>
      <span>{label}</span>
      <div>
        {values.map((each) => (
          <label>
            <input
              type="radio"
              name={group}
              checked={each === value}
              onChange={() => onChange(each)}
            />
            {show(each)}
          </label>
        ))}
      </div>
    </div>
  );
}

type ImageProps = Pick<Props<number>, "label" | "value" | "onChange"> & {
  images: number[][];
  labels: number[];
};

export function ImageChoice({ images, labels, ...choice }: ImageProps) {
  const show = (n: number) => <PixelGrid values={images[n]} name={`image ${n}: ${labels[n]}`} />;
  return <Choice {...choice} values={range(images.length)} show={show} look="pictures" />;
}
