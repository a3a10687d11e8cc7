import { fixed, range, signed } from "../components/format.ts";
import { argmax } from "../components/forward.ts";
import type { Figure } from "../components/Frame.tsx";
import { type Layer, probabilities } from "../components/layers.ts";
import { oneOf, useSettings } from "../components/settings.ts";
import { SignedBars } from "../components/SignedBars.tsx";
import { Slider } from "../components/Slider.tsx";
import { imageOf, Pad, type PadData, padSettings, Samples } from "../pad/Pad.tsx";

const SLIDES = [-2, -1, 0, 1, 2];

/** What goes over the edge is lost. */
const slid = (image: number[], by: number) =>
  image.map((_, j) => ((j - by) >> 3 === j >> 3 ? image[j - by] : 0));

export default {
  hint: "Slide the digit sideways, and see which rungs lose their footing. Then draw your own.",
  View({ data, large }) {
    const [{ slide, ...written }, set] = useSettings({
      ...padSettings(data.shown),
      slide: oneOf(SLIDES, 1),
    });
    const centred = imageOf(written, data);
    const image = centred && slid(centred, slide);
    const answers = data.names.map((_, n) => image && large && probabilities(large[n], image));
    return (
      <>
        <div class="pad compact">
          <Pad
            written={written}
            onChange={(drawn) => set({ ...drawn, slide: 0 })}
            image={image}
            p={answers.at(-1)}
          />
          <div class="under-answer">
            <Slider
              label="slide"
              values={SLIDES}
              value={slide}
              format={(by) => (by ? signed(by) : "0")}
              onChange={(slide) => set({ slide })}
            />
          </div>
        </div>
        <div class="rungs">
          {range(answers.length)
            .reverse()
            .map((n) => {
              const [name, p] = [data.names[n], answers[n]];
              return (
                <>
                  <span>{name}</span>
                  <SignedBars
                    values={p}
                    name={`The probabilities of the rung “${name}”`}
                    domain={[0, 1]}
                    colour="accent"
                    labels={n ? undefined : range(10)}
                  />
                  <b data-value={`${name} reads`}>{p && argmax(p)}</b>
                  <span data-value={name}>{p && fixed(Math.max(...p), 2)}</span>
                </>
              );
            })}
        </div>
        <Samples images={data.samples} written={written} onChange={set} />
      </>
    );
  },
} satisfies Figure<PadData & { names: string[] }, Layer[][]>;
