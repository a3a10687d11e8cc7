import assert from "node:assert/strict";
import { test } from "node:test";
import { decode, extended, isDrawing, type Point } from "./strokes.ts";

void test("a drawing survives being written into an address", () => {
  const points = Array.from({ length: 60 }, (_, n): Point => [Math.sin(n) ** 2, (n % 7) / 6]);
  const text = points.reduce((so, point, n) => extended(so, point, n % 20 === 0), "");
  assert.ok(isDrawing(text));
  assert.equal(encodeURIComponent(text), text);
  assert.equal(decode(text).length, 3);
  const errors = decode(text)
    .flat(2)
    .map((place, i) => Math.abs(place - points.flat()[i]));
  assert.ok(Math.max(...errors) < 0.001);
});

void test("a damaged address is no drawing", () => {
  for (const text of ["abc", "abcd..abcd", "<b>1", "a".repeat(6004)]) assert.ok(!isDrawing(text));
});
