import { fixed, range } from "./format";
import { argmax } from "./forward";

interface Props {
  /** Ten empty places while undefined. */
  p?: number[];
  /** The true digit, which is ringed. */
  label?: number;
}

export function ProbabilityBars({ p, label }: Props) {
  const winner = p && argmax(p);
  return (
    <div class="bars">
      <div class="axis-name">
        probability of each digit{label === undefined ? "" : " (the label is ringed)"}
      </div>
      <ul>
        {range(10).map((k) => (
          <li class={k === winner ? "winner" : ""}>
            <span class={k === label ? "digit ringed" : "digit"}>{k}</span>
            <span class="bar" style={{ height: `calc((100% - 2.9em) * ${p?.[k] ?? 0})` }} />
            <span data-value={`p${k}`}>{p ? fixed(p[k], 2) : ""}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
