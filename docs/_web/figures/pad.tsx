import { scores, softmax } from "../components/forward.ts";
import type { Figure } from "../components/Frame.tsx";
import { ProbabilityBars } from "../components/ProbabilityBars.tsx";
import { useSettings } from "../components/settings.ts";
import { imageOf, Pad, type PadData, padSettings, Samples } from "../pad/Pad.tsx";

export default {
  hint: "Draw a digit, in as many strokes as you like. Can you fool the reader?",
  View({ data }) {
    const [written, set] = useSettings(padSettings(data.shown));
    const image = imageOf(written, data);
    const p = image && softmax(scores(data.theta, image));
    return (
      <>
        <div class="pad">
          <Pad written={written} onChange={set} image={image} p={p} />
          <ProbabilityBars p={p} />
        </div>
        <Samples images={data.samples} written={written} onChange={set} />
      </>
    );
  },
} satisfies Figure<PadData & { theta: number[][] }>;
