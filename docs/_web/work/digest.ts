import type { Entries } from "./format.ts";

/**
 * 64-bit FNV-1a, to notice that a text has changed. It keeps no secret. The browser's own digests
 * are asynchronous, and missing on a host without HTTPS.
 */
export function digest(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(16).padStart(16, "0");
}

export const digestOf = (entries: Entries) =>
  // oxlint-disable-next-line typescript/require-array-sort-compare -- stored digests have this order
  digest(JSON.stringify([...entries].map(([name, { text }]) => [name, text]).sort()));
