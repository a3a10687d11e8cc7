import { scaleLinear, scaleLog } from "d3-scale";
import { curveLinear, curveStepAfter, line } from "d3-shape";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { roundTicks, spacedAcross, tickText, tickWidth } from "./ticks";

export interface Axis {
  /** If this is empty, no room is left for it. */
  label: string;
  domain: [number, number];
  log?: boolean;
  ticks?: number[];
  /** Whether the axis counts things, so that only whole numbers are marked. */
  whole?: boolean;
}

export interface Series {
  x: number[];
  /** A curve is redrawn when this is a new array. */
  y: number[];
  /** A colour of the palette: "loss", "penalty", "objective", "text", "muted" or "accent". */
  colour: string;
  /** Written beside the point with this index: above and after it, unless told otherwise. */
  label?: { text: string; at: number; below?: boolean; before?: boolean };
  /** The index of a point to mark with a dot. */
  dot?: number;
  dashed?: boolean;
  thin?: boolean;
  steps?: boolean;
  /** Whether to mark every point with a small dot. */
  beads?: boolean;
}

export type Place = (value: number) => number;

interface Props {
  /** What a screen reader says. */
  name: string;
  x: Axis;
  y: Axis;
  series: Series[];
  height?: number;
  /** Sets the height so that a unit is the same length on both axes. */
  equalScales?: boolean;
  /** Where to draw an upright rule. */
  cursor?: number;
  /** Called with x as a pointer is pressed or dragged. A slider must offer the same. */
  onScrub?: (x: number) => void;
  /** Further marks, given the functions that place x and y. */
  children?: (x: Place, y: Place) => ComponentChildren;
}

const MARGIN = { top: 26, right: 18, bottom: 40, left: 56 };
const LABEL_ROOM = 16;

function scaleOf(axis: Axis, pixels: number[], room: number) {
  const scale = (axis.log ? scaleLog() : scaleLinear()).domain(axis.domain).range(pixels);
  const count = Math.abs(pixels[1] - pixels[0]) / room;
  return { scale, ticks: axis.ticks ?? roundTicks(scale, count, axis.whole) };
}

/** Drawn at the width it is given, so that its text keeps one size on every screen. */
export function LineChart({ name, series, cursor, onScrub, ...axes }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(320);
  useLayoutEffect(() => {
    const measure = () => setWidth((known) => box.current?.clientWidth || known);
    const observer = new ResizeObserver(measure);
    observer.observe(box.current!);
    measure();
    return () => observer.disconnect();
  }, []);
  const clip = `clip-${name.replace(/\W/g, "")}-${useId()}`;

  const top = MARGIN.top - (axes.y.label ? 0 : LABEL_ROOM);
  const below = MARGIN.bottom - (axes.x.label ? 0 : LABEL_ROOM);
  const span = ({ domain }: Axis) => domain[1] - domain[0];
  const height = axes.equalScales
    ? ((width - MARGIN.left - MARGIN.right) * span(axes.y)) / span(axes.x) + top + below
    : (axes.height ?? 220);
  const [right, bottom] = [width - MARGIN.right, height - below];
  // Most redraws move only a dot, so the axes and the curves are kept until the scales change.
  const { x, y, backdrop, paths } = useMemo(() => {
    const { scale: y, ticks: yTicks } = scaleOf(axes.y, [bottom, top], 45);
    const needed = axes.equalScales ? [] : yTicks.map((tick) => tickWidth(tick) + 7);
    const left = Math.max(MARGIN.left, ...needed);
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
        <text x={(left + right) / 2} y={height - 5} text-anchor="middle">
          {axes.x.label}
        </text>
      </g>
    );
    return { x, y, backdrop, paths: new WeakMap<number[], string>() };
  }, [width, height, JSON.stringify([axes.x, axes.y])]);
  const pathOf = (each: Series) => {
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
  const scrub = (event: MouseEvent) =>
    onScrub?.(x.invert(event.clientX - box.current!.getBoundingClientRect().left));

  return (
    <div ref={box}>
      <div class={onScrub ? "chart scrub" : "chart"} style={{ height }}>
        <svg
          width={width}
          height={height}
          role="img"
          aria-label={name}
          onClick={scrub}
          onPointerMove={(event) => event.buttons && scrub(event)}
        >
          {backdrop}
          {cursor !== undefined && (
            <line class="cursor" x1={x(cursor)} x2={x(cursor)} y1={top} y2={bottom} />
          )}
          <g clip-path={`url(#${clip})`}>
            {axes.children?.(x, y)}
            {series.map((each) => (
              <g style={{ color: `var(--${each.colour})` }}>
                <path
                  class="curve"
                  d={pathOf(each)}
                  stroke-width={each.thin ? 0.8 : 2.25}
                  stroke-dasharray={each.dashed ? "6 4" : undefined}
                />
                {each.beads &&
                  each.x.map((at, i) => (
                    <circle fill="currentColor" cx={x(at)} cy={y(each.y[i])} r={2.75} />
                  ))}
                {each.dot !== undefined && (
                  <circle class="dot" cx={x(each.x[each.dot])} cy={y(each.y[each.dot])} r={5} />
                )}
              </g>
            ))}
          </g>
          {series.map(({ label, colour, ...points }) => {
            if (!label) return null;
            const across = x(points.x[label.at]);
            return (
              <text
                class="direct"
                style={{ fill: `var(--${colour})` }}
                x={across}
                y={Math.max(top, y(points.y[label.at])) + (label.below ? 18 : -9)}
                text-anchor={label.before || across > right - 30 ? "end" : "start"}
              >
                {label.text}
              </text>
            );
          })}
        </svg>
      </div>
    </div>
  );
}
