import { scaleLinear, scaleLog, scaleSymlog } from "d3-scale";
import { curveLinear, curveStepAfter, line } from "d3-shape";
import { useId, useMemo } from "preact/hooks";

import { Labels } from "./Labels.tsx";
import { clamp, type Point, type Side } from "./placement.ts";
import { useScrub } from "./scrub.ts";
import { roundTicks, spacedAcross, tickText, tickWidth } from "./ticks.ts";
import { useWidth } from "./width.ts";

export interface Axis {
  /** If this is empty, no room is left for it. */
  label: string;
  domain: [number, number];
  /** If the domain starts at 0, it is the logarithm of one more than the value. */
  log?: boolean;
  ticks?: number[];
  /** Whether the axis counts things, so that only whole numbers are marked. */
  whole?: boolean;
}

export interface Stroke {
  dashed?: boolean;
  dotted?: boolean;
  thin?: boolean;
}

export interface Series extends Stroke {
  x: number[];
  /** A curve is redrawn when this is a new array. */
  y: number[];
  /** A colour of the palette: "loss", "penalty", "objective", "text", "muted" or "accent". */
  colour: string;
  /** Written beside the point with this index. */
  label?: { text: string; at: number; side?: Side };
  /** The index of a point to mark with a dot, or with an arrow if it is off the chart. */
  dot?: number;
  steps?: boolean;
  /** Whether to mark every point with a small dot. */
  beads?: boolean;
  /** Draws each point as this shape, in place of a curve. */
  marks?: keyof typeof MARKS;
}

interface Props {
  /** What a screen reader says. */
  name: string;
  x: Axis;
  y: Axis;
  series: Series[];
  height?: number;
  /** The height on a phone, where a whole figure must fit on the screen. */
  phoneHeight?: number;
  /** Sets the height so that a unit is the same length on both axes. */
  equalScales?: boolean;
  /** Where to draw an upright rule. */
  cursor?: number;
  /** Called with x as a pointer is pressed or dragged. A slider must offer the same. */
  onScrub?: (x: number) => void;
  /** A point to pick out with a ring, and perhaps a name. */
  ring?: { x: number; y: number; text?: string; side?: Side };
}

const MARKS = { ring: "m-3 0a3 3 0 0 0 6 0a3 3 0 0 0-6 0", stroke: "m0-4v8" };
const MARGIN = { top: 26, right: 18, bottom: 40, left: 56 };
const LABEL_ROOM = 16;
/** A chart narrower than this has only the margins that its ticks need. */
const NARROW = 240;
const RING = 8;
const PHONE = matchMedia("(max-width: 540px)"); // as in the style sheets

function scaleOf(axis: Axis, pixels: number[], room: number) {
  const kind = !axis.log ? scaleLinear() : axis.domain[0] ? scaleLog() : scaleSymlog();
  const scale = kind.domain(axis.domain).range(pixels);
  const count = Math.abs(pixels[1] - pixels[0]) / room;
  return { scale, ticks: axis.ticks ?? roundTicks(scale, count, axis.whole) };
}

/** A list of points, as the two lists of a series. */
export const columns = (points: number[][]) => ({
  x: points.map(([across]) => across),
  y: points.map(([, up]) => up),
});

const strokeOf = ({ dashed, dotted, thin, marks }: Partial<Series>) => ({
  "stroke-width": thin ? 0.8 : marks ? 1.4 : 2.25,
  "stroke-dasharray": dotted ? "2 3" : dashed ? "6 4" : undefined,
});

/** A piece of a curve, for a key. */
export const Sample = (stroke: Stroke) => (
  <svg class="sample" aria-hidden="true">
    <line x2="100%" y1="50%" y2="50%" {...strokeOf(stroke)} />
  </svg>
);

/** A dot, or for a point that is off the chart, an arrow at the edge. */
function Dot({ x, y, towards, colour }: Point & { towards: Point; colour: string }) {
  const [across, down] = [towards.x - x, towards.y - y];
  const style = { color: `var(--${colour})` };
  if (Math.hypot(across, down) < 1) return <circle class="dot" style={style} cx={x} cy={y} r={5} />;
  const turn = `translate(${x} ${y}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})`;
  return <path class="dot" style={style} d="M7 0L-5 7V-7z" transform={turn} />;
}

export function LineChart({ name, series, cursor, onScrub, ring, ...axes }: Props) {
  const [box, width] = useWidth();
  const clip = `clip-${name.replace(/\W/g, "")}-${useId()}`;

  const top = MARGIN.top - (axes.y.label ? 0 : LABEL_ROOM);
  const below = MARGIN.bottom - (axes.x.label ? 0 : LABEL_ROOM);
  const span = ({ domain }: Axis) => domain[1] - domain[0];
  const height = axes.equalScales
    ? ((width - MARGIN.left - MARGIN.right) * span(axes.y)) / span(axes.x) + top + below
    : ((PHONE.matches ? axes.phoneHeight : undefined) ?? axes.height ?? 220);
  const [right, bottom] = [width - (width < NARROW ? RING : MARGIN.right), height - below];
  // Most redraws move only a dot, so the axes and the curves are kept until the scales change.
  const { x, y, left, backdrop, paths } = useMemo(() => {
    const { scale: y, ticks: yTicks } = scaleOf(axes.y, [bottom, top], 45);
    const needed = axes.equalScales ? [] : yTicks.map((tick) => tickWidth(tick) + 7);
    const left = Math.max(width < NARROW ? 0 : MARGIN.left, ...needed);
    const { scale: x, ticks: xTicks } = scaleOf(axes.x, [left, right], 75);
    const backdrop = (
      <g>
        <clipPath id={clip}>
          <rect x={left - 7} y={top - 7} width={right - left + 14} height={bottom - top + 14} />
        </clipPath>
        {yTicks.map((tick) => (
          <g transform={`translate(0 ${y(tick)})`}>
            <line class="grid" x1={left} x2={right} />
            <text class="tick" x={left - 7} dy="0.33em" text-anchor="end">
              {tickText(tick)}
            </text>
          </g>
        ))}
        <line class="axis" x1={left} x2={right} y1={bottom} y2={bottom} />
        {spacedAcross(xTicks, x, width).map(({ tick, centre }) => (
          <g transform={`translate(${x(tick)} ${bottom})`}>
            <line class="axis" y2={4} />
            <text class="tick" x={centre - x(tick)} y={17} text-anchor="middle">
              {tickText(tick)}
            </text>
          </g>
        ))}
        <text x={0} y={12}>
          {axes.y.label}
        </text>
        <text
          x={width < NARROW ? width / 2 : (left + right) / 2}
          y={height - 5}
          text-anchor="middle"
        >
          {axes.x.label}
        </text>
      </g>
    );
    return { x, y, left, backdrop, paths: new WeakMap<number[], string>() };
  }, [width, height, JSON.stringify([axes.x, axes.y])]);
  const pathOf = (each: Series) => {
    const { marks } = each;
    if (marks) return each.y.map((up, i) => `M${x(each.x[i])} ${y(up)}${MARKS[marks]}`).join("");
    if (!paths.has(each.y)) {
      const draw = line<number>()
        .x((_, i) => x(each.x[i]))
        .y((value) => y(value))
        .defined((value) => Number.isFinite(y(value)))
        .curve(each.steps ? curveStepAfter : curveLinear);
      paths.set(each.y, draw.digits(1)(each.y) ?? "");
    }
    return paths.get(each.y);
  };
  const scrub = useScrub(onScrub && ((across) => onScrub(x.invert(across * width))));
  const pointOf = (each: Series, i: number) => ({ x: x(each.x[i]), y: y(each.y[i]) });
  const dots = series.flatMap((each) => {
    if (each.dot === undefined) return [];
    const towards = pointOf(each, each.dot);
    const shown = { x: clamp(towards.x, left, right), y: clamp(towards.y, top, bottom) };
    return [{ ...shown, towards, colour: each.colour }];
  });
  const labels = [
    ...(ring?.text
      ? [{ ...ring, text: ring.text, x: x(ring.x), y: y(ring.y), clear: RING, colour: "text" }]
      : []),
    ...series.flatMap(({ label, colour }, n) =>
      label ? [{ ...label, ...pointOf(series[n], label.at), colour }] : [],
    ),
  ];

  return (
    <div ref={box}>
      <div class="chart" style={{ height: `${height}px` }}>
        <svg
          class={onScrub && "scrub"}
          width={width}
          height={height}
          role="img"
          aria-label={name}
          {...scrub}
        >
          {backdrop}
          {cursor !== undefined && (
            <line class="cursor" x1={x(cursor)} x2={x(cursor)} y1={top} y2={bottom} />
          )}
          <g clip-path={`url(#${clip})`}>
            {series.map((each) => (
              <g style={{ color: `var(--${each.colour})` }}>
                <path class="curve" d={pathOf(each)} {...strokeOf(each)} />
                {each.beads &&
                  each.x.map((at, i) => (
                    <circle fill="currentColor" cx={x(at)} cy={y(each.y[i])} r={2.75} />
                  ))}
              </g>
            ))}
          </g>
          {ring && <circle class="ring" cx={x(ring.x)} cy={y(ring.y)} r={RING} />}
          <Labels labels={labels} dots={dots} room={{ left, right: width, top: top - 8, bottom }} />
          {dots.map((dot) => (
            <Dot {...dot} />
          ))}
        </svg>
      </div>
    </div>
  );
}
