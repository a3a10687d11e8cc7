/** One number as people write it: with a point or a comma, in groups, or with a power of ten. */

export interface Reading {
  value: number;
  /** The worth of the last digit typed; 0 for arithmetic, which is exact. */
  unit: number;
}

const NUMBER =
  /^([+-]?) ?([\d.,' _]*\d[.,]?)(?: ?(?:e|[x×*·] ?10 ?(?:\^|\*\*)) ?[({]?([+-]?\d+)[)}]?)? ?(%?)$/;

/** The digits before and after the point, if the text makes sense with this mark as its point. */
function split(digits: string, point: string): string[] | undefined {
  const [whole, fraction = "", ...more] = digits.split(point);
  const wellFormed =
    /^(\d*|[1-9]\d{0,2}(\D)\d{3}(\2\d{3})*)$/.test(whole) && /^(\d{3} )*\d*$/.test(fraction);
  if (wellFormed && !more.length) return [whole, fraction].map((part) => part.replace(/\D/g, ""));
}

/** Every number that the text could mean: none if it is no numeral, two for 4,605. */
export function decimals(text: string, wholeWanted: boolean): Reading[] {
  const [, sign, digits, power = "0", percent] = NUMBER.exec(text.trim()) ?? [];
  if (!digits) return [];
  let ways = [split(digits, "."), split(digits, ",")].filter((way) => way !== undefined);
  // The book writes 3,823 and 0.693. The other reading of 4,605 is tried only where
  // decimals are wanted, and the other reading of 47.500 only where they are not.
  if (digits.includes(",") === wholeWanted) ways = ways.slice(0, 1);
  return ways.map(([whole, fraction]) => {
    const place = Number(power) - fraction.length - (percent ? 2 : 0);
    return { value: Number(`${sign}${whole}${fraction}e${place}`), unit: 10 ** place };
  });
}
