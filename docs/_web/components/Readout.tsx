interface Props {
  /** Each is a name, the value, and optionally a colour of the palette. */
  items: [string, string, string?][];
  /** How to share the width among the items, where equal shares would cut one short. */
  shares?: number[];
  /** For values that change by themselves, which a screen reader should not keep announcing. */
  quiet?: boolean;
}

/** Current values as text. */
export function Readout({ items, shares, quiet }: Props) {
  return (
    <div role={quiet ? undefined : "status"}>
      <dl
        class="readout"
        style={{ gridTemplateColumns: shares?.map((share) => `${share}fr`).join(" ") }}
      >
        {items.map(([name, value, colour]) => (
          <div>
            <dt>{name}</dt>
            <dd data-value={name} style={{ color: `var(--${colour ?? "text"})` }}>
              {value}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
