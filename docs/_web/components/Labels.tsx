import { type Box, type Label, placed, type Point } from "./placement.ts";

interface Props {
  labels: (Label & { colour: string })[];
  room: Box;
  /** Points that no label may cover. */
  dots?: Point[];
}

/** Words written on a drawing, each beside the thing that it names. */
export function Labels({ labels, room, dots }: Props) {
  return (
    <g>
      {placed(labels, room, dots).map(({ text, x, y, colour }) => (
        <text class="direct" style={{ fill: `var(--${colour})` }} x={x} y={y} dy="0.35em">
          {text}
        </text>
      ))}
    </g>
  );
}
