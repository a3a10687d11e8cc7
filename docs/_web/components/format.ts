/** A number as the book prints it: thousands marked, a true minus sign, and never "−0". */
export function fixed(value: number, places = 0): string {
  const [whole, fraction] = Math.abs(value).toFixed(places).split(".");
  const size = whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
  return value < 0 && /[1-9]/.test(size) ? `−${size}` : size;
}

export function signed(value: number, places = 0): string {
  const text = fixed(value, places);
  return text.startsWith("−") ? text : `+${text}`;
}

/** Significant figures, with a power of ten for the very small. */
export function precise(value: number, figures = 3): string {
  if (value === 0) return "0";
  const [digits, power] = value
    .toExponential(figures - 1)
    .split("e")
    .map(Number);
  if (power >= -4) return fixed(value, Math.max(0, figures - 1 - power));
  const raised = String(-power).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
  return `${fixed(digits, figures - 1)} × 10⁻${raised}`;
}

export const range = (length: number): number[] => Array.from({ length }, (_, i) => i);
export const largestSize = (values: number[]): number =>
  values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
