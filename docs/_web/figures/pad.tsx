import { useRef } from "preact/hooks";

import { ImageChoice } from "../components/Choice";
import { range } from "../components/format";
import { argmax, scores, softmax } from "../components/forward";
import type { Figure } from "../components/Frame";
import { PixelGrid } from "../components/PixelGrid";
import { ProbabilityBars } from "../components/ProbabilityBars";
import { oneOf, useSettings } from "../components/settings";
import { normalise } from "../pad/normalise";
import { decode, extended, isDrawing, isFull, type Point } from "../pad/strokes";

interface Data {
  theta: number[][];
  samples: number[][];
  shown: number;
  ink: number;
}

const NONE = -1;
const BLANK = range(64).map(() => 0);

export default {
  hint: "Draw a digit, in as many strokes as you like. Can you fool the reader?",
  View({ data }) {
    const [{ sample, drawing }, set] = useSettings({
      sample: oneOf([NONE, ...range(10)], data.shown),
      drawing: { initial: "", read: (text) => (isDrawing(text) ? text : undefined) },
    });
    const pen = useRef<{ pointer: number; last: Point }>();
    // Pointer events can come faster than redraws, so each builds on the one before.
    const latest = useRef(drawing);
    const show = (sample: number, drawing: string) => {
      latest.current = drawing;
      set({ sample, drawing });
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
      show(NONE, extended(latest.current, at, !held));
    };
    const lift = (event: PointerEvent) => {
      if (pen.current?.pointer === event.pointerId) pen.current = undefined;
    };

    const strokes = decode(drawing);
    const chosen = drawing || sample === NONE ? undefined : sample;
    const image = chosen === undefined ? normalise(strokes, data.ink) : data.samples[chosen];
    const p = image && softmax(scores(data.theta, image));
    return (
      <>
        <div class="pad">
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
              <path d={strokes.map((stroke) => `M${stroke.join("L")}h0`).join("")} />
            </svg>
            <span class="prompt">{drawing ? isFull(drawing) && "full" : "draw here"}</span>
            <button type="button" data-role="clear" onClick={() => show(NONE, "")}>
              Clear
            </button>
          </div>
          <PixelGrid
            values={image ?? BLANK}
            name="The image that the reader receives"
            caption="it receives"
          />
          <div class="verdict" role="status">
            <b data-role="prediction">{p && argmax(p)}</b>
            <span>it reads</span>
          </div>
          <ProbabilityBars p={p} />
        </div>
        <ImageChoice
          label="or a sample"
          images={data.samples}
          labels={range(10)}
          value={chosen}
          onChange={(sample) => show(sample, "")}
        />
      </>
    );
  },
} satisfies Figure<Data>;
