// The parts of every figure that reads a drawing.
import { useRef } from "preact/hooks";

import { ImageChoice } from "../components/Choice.tsx";
import { range } from "../components/format.ts";
import { argmax } from "../components/forward.ts";
import { PixelGrid } from "../components/PixelGrid.tsx";
import { oneOf, type Setting } from "../components/settings.ts";
import { normalise } from "./normalise.ts";
import { decode, extended, isDrawing, isFull, type Point } from "./strokes.ts";

export interface PadData {
  samples: number[][];
  shown: number;
  ink: number;
}

/** A drawing, or else one of the samples. */
export interface Written {
  sample: number;
  drawing: string;
}

interface Props {
  written: Written;
  onChange: (written: Written) => void;
}

const NONE = -1;
const BLANK = range(64).map(() => 0);

export const padSettings = (shown: number) => ({
  sample: oneOf([NONE, ...range(10)], shown),
  drawing: {
    initial: "",
    read: (text) => (isDrawing(text) ? text : undefined),
  } satisfies Setting<string>,
});

const chosenOf = ({ sample, drawing }: Written) =>
  drawing || sample === NONE ? undefined : sample;

export function imageOf(written: Written, data: PadData): number[] | undefined {
  const chosen = chosenOf(written);
  return chosen === undefined ? normalise(decode(written.drawing), data.ink) : data.samples[chosen];
}

function Surface({ written: { drawing }, onChange }: Props) {
  const pen = useRef<{ pointer: number; last: Point } | undefined>(undefined);
  // Pointer events can come faster than redraws, so each builds on the one before.
  const latest = useRef(drawing);
  latest.current = drawing;
  const show = (drawing: string) => {
    latest.current = drawing;
    onChange({ sample: NONE, drawing });
  };

  const draw = (event: PointerEvent) => {
    const surface = event.currentTarget as Element;
    const box = surface.getBoundingClientRect();
    const at: Point = [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height];
    const held = pen.current;
    if (isFull(latest.current)) return;
    if (event.type === "pointerdown") {
      if (event.button !== 0 || held) return;
      // A replayed event has no pointer to capture.
      if (event.isTrusted) surface.setPointerCapture(event.pointerId);
    } else {
      if (held?.pointer !== event.pointerId) return;
      if (Math.hypot(at[0] - held.last[0], at[1] - held.last[1]) < 0.008) return;
    }
    pen.current = { pointer: event.pointerId, last: at };
    show(extended(latest.current, at, !held));
  };
  const lift = (event: PointerEvent) => {
    if (pen.current?.pointer === event.pointerId) pen.current = undefined;
  };
  const path = decode(drawing).map((stroke) => `M${stroke.join("L")}h0`);

  return (
    <div>
      <svg
        data-role="surface"
        viewBox="0 0 1 1"
        role="img"
        aria-label="Drawing surface. The samples below can be used instead."
        onPointerDown={draw}
        onPointerMove={draw}
        onPointerUp={lift}
        onPointerCancel={lift}
        // Else Chromium takes a quick stroke for a fling, and spends the next tap on stopping it.
        onTouchMove={(event) => event.preventDefault()}
      >
        <path d={path.join("")} />
      </svg>
      <span class="prompt">{drawing ? isFull(drawing) && "full" : "draw here"}</span>
      <button type="button" data-role="clear" onClick={() => show("")}>
        Clear
      </button>
    </div>
  );
}

/** The first three children of a `.pad`: the surface, the image and the answer. */
export const Pad = ({ image, p, ...surface }: Props & { image?: number[]; p?: number[] }) => (
  <>
    <Surface {...surface} />
    <PixelGrid
      values={image ?? BLANK}
      name="The image that the reader receives"
      caption="it receives"
    />
    <div class="verdict" role="status">
      <b data-role="prediction">{p && argmax(p)}</b>
      <span>it reads</span>
    </div>
  </>
);

export const Samples = ({ images, written, onChange }: Props & { images: number[][] }) => (
  <ImageChoice
    label="or a sample"
    images={images}
    labels={range(10)}
    value={chosenOf(written)}
    onChange={(sample) => onChange({ sample, drawing: "" })}
  />
);
