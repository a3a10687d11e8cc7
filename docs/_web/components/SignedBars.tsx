interface Props {
  /** Only the baseline while undefined. */
  values?: number[];
  /** What a screen reader says. */
  name: string;
  /** The values at the bottom and at the top. */
  domain: [number, number];
  /** A colour of the palette. */
  colour: string;
  /** To be written under the bars. */
  labels?: (string | number)[];
  /** The index of a bar to pick out. */
  marked?: number;
}

/** A short list of numbers, as bars above and below a line. */
export function SignedBars({ values, name, domain, colour, labels, marked }: Props) {
  const [low, high] = domain;
  const count = values?.length ?? 1;
  const bars = values?.map((value, n) => `M${n + 0.14} 0v${-value}h0.72V0z`).join("");
  const span = high - low || 1;
  return (
    <div class="signed-bars">
      <svg
        viewBox={`0 ${-high} ${count} ${span}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={name}
      >
        {values && marked !== undefined && <rect x={marked} y={-high} width={1} height={span} />}
        <path d={bars} style={{ fill: `var(--${colour})` }} />
        <line x2={count} />
      </svg>
      {labels && (
        <div aria-hidden="true">
          {labels.map((label) => (
            <span>{label}</span>
          ))}
        </div>
      )}
    </div>
  );
}
