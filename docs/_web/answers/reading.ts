/** What a reply says: a numeral, a fraction or arithmetic, perhaps with a name or a wrapper. */
import { calculated } from "./arithmetic.ts";
import { decimals, type Reading } from "./numerals.ts";

const LONGEST = 500;
/** As in "c = " and "≈". */
const PREAMBLE = /^(?:(?:\p{L}[\p{L}\d_]* ?)?[=≈≃] ?)?(?:[≈~∼] ?)?/u;
/** As NumPy prints one number. A comma within square brackets would part two. */
const WRAPPER =
  /^(?:np\.|numpy\.)?(?:array|(?:float|int)\d+) ?\((?:\[([^,]*)\]|(.*?))(?:, dtype=\w+)?\)$/;

const tidied = (text: string) =>
  text
    .replace(/[⁺⁻⁰¹²³⁴-⁹]+/g, "^($&)")
    // Else e^½ would become e^1/2, and 1½ would become 11/2.
    .replace(/([\d.,]\s?)?([¼-¾⅐-⅞])/g, (_, whole, part) =>
      whole ? `${whole} ${part}` : `(${part})`,
    )
    .normalize("NFKC")
    .replace(/[−‐-―]/g, "-")
    .replace(/[⁄∕÷]/g, "/")
    .replace(/’/g, "'")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();

/** One numeral over another. Unlike arithmetic, either may be written in any way. */
function fractions(text: string, wholeWanted: boolean): number[] {
  const [top, bottom, ...more] = text.split("/");
  const isMixed = /\d \d/.test(top); // such as 1 1/2
  if (bottom === undefined || more.length || isMixed) return [];
  return decimals(top, wholeWanted).flatMap((above) =>
    decimals(bottom, wholeWanted).map((below) => above.value / below.value),
  );
}

/** Every number that the text could mean: none if it is unreadable, two for 4,605. */
export function readings(reply: string, wholeWanted: boolean): Reading[] {
  if (reply.length > LONGEST) return [];
  const text = tidied(reply).replace(PREAMBLE, "").replace(WRAPPER, "$1$2");
  let found = decimals(text, wholeWanted);
  if (!found.length) {
    const values = [...fractions(text, wholeWanted), calculated(text)];
    found = values.map((value) => ({ value, unit: 0 }));
  }
  const digits = found.map(({ value }) => value.toPrecision(12));
  return found.filter(({ value }, i) => Number.isFinite(value) && digits.indexOf(digits[i]) === i);
}
