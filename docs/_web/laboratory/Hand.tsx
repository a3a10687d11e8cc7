import { useEffect, useMemo, useState } from "preact/hooks";

import { range } from "../components/format.ts";
import { argmax } from "../components/forward.ts";
import { type Layer, probabilities } from "../components/layers.ts";
import { PixelGrid } from "../components/PixelGrid.tsx";
import { ProbabilityBars } from "../components/ProbabilityBars.tsx";
import { imageOf, Pad, type PadData, Samples, type Written } from "../pad/Pad.tsx";
import { saveFile } from "../work/export.ts";
import { write } from "../work/storage.ts";
import { type Digit, fileOf, keep, MOST_DIGITS } from "./digits.ts";

interface Props {
  data: PadData & { file: string };
  layers: Layer[];
  digits: Digit[];
}

/** The reader of the moment, on the student's own handwriting. */
export function Hand({ data, layers, digits }: Props) {
  const [written, setWritten] = useState<Written>({ sample: data.shown, drawing: "" });
  const [removed, setRemoved] = useState<Digit[]>([]);
  const [said, say] = useState("");
  useEffect(() => {
    if (written.drawing) say("");
  }, [written.drawing]);
  const image = useMemo(() => imageOf(written, data), [written]);
  const p = image && probabilities(layers, image);
  const guesses = useMemo(
    () => digits.map((digit) => argmax(probabilities(layers, digit.image))),
    [layers, digits],
  );
  const right = digits.filter(({ label }, n) => guesses[n] === label).length;

  const label = (k: number) => {
    if (!written.drawing || !image) return say("Draw a digit first.");
    if (digits.length >= MOST_DIGITS) return say(`The limit is ${MOST_DIGITS} digits.`);
    keep(image, k);
    setWritten({ sample: -1, drawing: "" });
    say(`Kept as a ${k}.`);
  };
  const remove = (digit: Digit) => {
    write(digit.name, undefined);
    setRemoved([...removed, digit]);
  };
  const putBack = () => {
    const { name, row } = removed.at(-1)!;
    write(name, { text: row });
    setRemoved(removed.slice(0, -1));
  };
  return (
    <>
      <div class="pad compact">
        <Pad written={written} onChange={setWritten} image={image} p={p} />
        <ProbabilityBars p={p} />
      </div>
      <Samples images={data.samples} written={written} onChange={setWritten} />
      <div class="lab-labels" role="group" aria-label="Keep your drawing">
        <span>
          Keep your drawing as a… <b role="status">{said}</b>
        </span>
        {range(10).map((k) => (
          <button
            type="button"
            aria-label={`Keep as a ${k}`}
            onClick={({ detail }) => detail < 2 && label(k)}
          >
            {k}
          </button>
        ))}
      </div>
      <div class="lab-digits" data-work="digit/">
        {digits.map((digit, n) => (
          <div key={digit.name} class={guesses[n] === digit.label ? "" : "misread"}>
            <PixelGrid
              values={digit.image}
              name={`Your ${digit.label}`}
              caption={
                guesses[n] === digit.label ? digit.label : `${digit.label}, not ${guesses[n]}`
              }
            />
            <button
              type="button"
              aria-label={`Remove this ${digit.label}`}
              onClick={({ detail }) => detail < 2 && remove(digit)}
            >
              ×
            </button>
          </div>
        ))}
      </div>
      <div class="buttons">
        {digits.length > 0 && (
          <>
            <span data-value="own digits">
              It reads {right} of your {digits.length} rightly.
            </span>
            <button type="button" onClick={() => saveFile(data.file, fileOf(digits), "text/csv")}>
              Download them
            </button>
          </>
        )}
        {removed.length > 0 && (
          <button type="button" onClick={putBack}>
            Undo removal
          </button>
        )}
      </div>
    </>
  );
}
