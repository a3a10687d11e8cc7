// One image's forward pass through the linear reader.

export const scores = (theta: number[][], image: number[]): number[] =>
  theta.map((row) => image.reduce((sum, pixel, j) => sum + row[1 + j] * pixel, row[0]));

export function logSumExp(s: number[]): number {
  const most = Math.max(...s);
  return most + Math.log(s.reduce((sum, score) => sum + Math.exp(score - most), 0));
}

export function softmax(s: number[]): number[] {
  const total = logSumExp(s);
  return s.map((score) => Math.exp(score - total));
}

export const loss = (s: number[], label: number): number => logSumExp(s) - s[label];

/** A tie goes to the lowest class. */
export const argmax = (s: number[]): number => s.indexOf(Math.max(...s));
