import { range } from "./format.ts";
import { Labels } from "./Labels.tsx";
import { useWidth } from "./width.ts";

interface Props {
  /** The names of the left, top and right corners. */
  names: string[];
  /** The corner that the hard maximum picks. */
  hard: number;
  /** Three probabilities, and the path on which they lie. */
  soft: number[];
  trail: number[][];
}

const MARGIN = { across: 12, down: 28 };
const TALLEST = 240;

/** Every way to share a probability of 1 among three classes. */
export function Triangle({ names, hard, soft, trail }: Props) {
  const [box, width] = useWidth();
  const slope = Math.sqrt(3);
  const half = Math.min(width / 2 - MARGIN.across, (TALLEST - 2 * MARGIN.down) / slope);
  const base = MARGIN.down + half * slope;
  const height = base + MARGIN.down;
  const place = ([left, top, right]: number[]) => [
    width / 2 + half * (right - left),
    base - top * half * slope,
  ];
  const corners = range(3).map((k) => place([0, 0, 0].with(k, 1)));
  const at = ([x, y]: number[]) => ({ x, y, colour: "text", clear: 8 });
  const centre = place([1 / 3, 1 / 3, 1 / 3]);
  const [x, y] = place(soft);
  return (
    <div ref={box}>
      <div class="chart triangle" style={{ height: `${height}px` }}>
        <svg width={width} height={height} role="img" aria-label="The triangle of probabilities">
          <polygon points={corners.join(" ")} />
          {range(3).map((k) => (
            <path
              class="cursor"
              d={`M${centre.join()}L${place([0.5, 0.5, 0.5].with(k, 0)).join()}`}
            />
          ))}
          <polyline points={trail.map(place).join(" ")} />
          <rect
            class="ring"
            x={corners[hard][0] - 8}
            y={corners[hard][1] - 8}
            width={16}
            height={16}
          />
          <circle class="dot" cx={x} cy={y} r={6} />
          <Labels
            room={{ left: 0, right: width, top: 0, bottom: height }}
            labels={[
              ...names.map((text, k) => ({
                ...at(corners[k]),
                text: k === hard ? `${text}: hard` : text,
                side: k === 1 ? ("above" as const) : ("below" as const),
              })),
              { ...at([x, y]), text: "soft", side: "above", colour: "accent" },
            ]}
          />
        </svg>
      </div>
    </div>
  );
}
