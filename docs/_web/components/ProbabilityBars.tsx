import { fixed, range } from "./format.ts";
import { argmax } from "./forward.ts";

interface Props {
  /** Ten empty places while undefined. */
  p?: number[];
  /** The true digit, which is ringed. */
  label?: number;
}

/** Where room is short, the style sheet drops the leading zero. */
const Chance = ({ text }: { text: string }) => (
  <>
    <span class={text.startsWith("0") ? "nought" : ""}>{text[0]}</span>
    {text.slice(1)}
  </>
);

export function ProbabilityBars({ p, label }: Props) {
  const winner = p && argmax(p);
  return (
    <div class="bars">
      <div class="axis-name">probabilities{label === undefined ? "" : " (label ringed)"}</div>
      <ul>
        {range(10).map((k) => (
          <li class={k === winner ? "winner" : ""}>
            <span class={k === label ? "digit ringed" : "digit"}>{k}</span>
            <span class="bar" style={{ height: `calc((100% - 2.9em) * ${p?.[k] ?? 0})` }} />
            <span data-value={`p${k}`}>{p && <Chance text={fixed(p[k], 2)} />}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
