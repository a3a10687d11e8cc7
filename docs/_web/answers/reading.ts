/** Numbers as people type them. The text is matched against patterns, never evaluated. */

export interface Reading {
  value: number;
  /** The worth of the last digit typed; 0 for a fraction, which is exact. */
  unit: number;
}

const SUPERSCRIPTS = /[⁺⁻]?[⁰¹²³⁴-⁹]+/g;
const NUMBER =
  /^([+-]?) ?([\d.,' _]*\d[.,]?)(?: ?(?:e|[x×*·] ?10 ?(?:\^|\*\*)) ?[({]?([+-]?\d+)[)}]?)? ?(%?)$/;

const tidied = (text: string) =>
  text
    .replace(SUPERSCRIPTS, "^$&")
    .replace(/[¼-¾⅐-⅞]/g, " $&") // else 1½ would become 11/2
    .normalize("NFKC")
    .replace(/[−‐-―]/g, "-")
    .replace(/[⁄∕÷]/g, "/")
    .replace(/’/g, "'")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();

/** The digits before and after the point, if the text makes sense with this mark as its point. */
function split(digits: string, point: string): string[] | undefined {
  const [whole, fraction = "", ...more] = digits.split(point);
  const wellFormed =
    /^(\d*|[1-9]\d{0,2}(\D)\d{3}(\2\d{3})*)$/.test(whole) && /^(\d{3} )*\d*$/.test(fraction);
  if (wellFormed && !more.length) return [whole, fraction].map((part) => part.replace(/\D/g, ""));
}

function decimals(text: string, wholeWanted: boolean): Reading[] {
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

/** Every number that the text could mean: none if it is unreadable, two for 4,605. */
export function readings(text: string, wholeWanted: boolean): Reading[] {
  const [top, bottom, ...more] = tidied(text).split("/");
  if (more.length) return [];
  let found = decimals(top, wholeWanted);
  if (bottom !== undefined) {
    if (/\d \d/.test(top)) return []; // a mixed number, such as 1 1/2
    found = found.flatMap((above) =>
      decimals(bottom, wholeWanted).map((below) => ({ value: above.value / below.value, unit: 0 })),
    );
  }
  return found.filter(
    ({ value }, i) =>
      Number.isFinite(value) && found.findIndex((each) => each.value === value) === i,
  );
}
