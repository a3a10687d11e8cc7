/** Current values as text. Each is a name, the value, and optionally a colour of the palette. */
export function Readout({ items }: { items: [string, string, string?][] }) {
  return (
    <div role="status">
      <dl class="readout">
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
