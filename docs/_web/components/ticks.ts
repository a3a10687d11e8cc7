/** Tick labels that differ from one another, and have room. */

const NUMBERS = new Intl.NumberFormat("en", { maximumSignificantDigits: 15 });
const GAP = 8;

export const tickText = (value: number) =>
  (value && Math.abs(value) < 1e-9 ? value.toExponential() : NUMBERS.format(value)).replaceAll(
    "-",
    "−",
  );

/** In pixels, in the widest of the usual fonts. To measure it would slow every redraw. */
export const tickWidth = (value: number) =>
  [...tickText(value)].reduce((sum, sign) => sum + ({ ".": 4, ",": 4, "−": 10 }[sign] ?? 7.7), 0);

/** About `count` of a scale's round numbers, but at least two if it has them. */
export function roundTicks(
  scale: { ticks: (count: number) => number[] },
  count: number,
  whole = false,
) {
  let ticks: number[] = [];
  for (let more = 0; more < 4 && ticks.length < 2; more++) {
    ticks = scale
      .ticks(Math.max(1, count) + more)
      .filter((tick) => !whole || Number.isInteger(tick));
  }
  return ticks.filter((tick, i) => !i || tickText(tick) !== tickText(ticks[i - 1]));
}

/** Every tick, or every second or third: as many as fit, each with the centre of its label. */
export function spacedAcross(ticks: number[], place: (tick: number) => number, width: number) {
  const labels = ticks.map((tick) => {
    const half = tickWidth(tick) / 2;
    return { tick, half, centre: Math.min(Math.max(place(tick), half), width - half) };
  });
  for (let stride = 1; ; stride++) {
    const kept = labels.filter((_, i) => i % stride === 0);
    const fits = kept
      .slice(1)
      .every(
        ({ centre, half }, i) => Math.abs(centre - kept[i].centre) >= half + kept[i].half + GAP,
      );
    if (fits) return kept;
  }
}
