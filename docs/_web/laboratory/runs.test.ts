import assert from "node:assert/strict";
import { test } from "node:test";
import { range } from "../components/format.ts";
import { entryOf, epochOf, furthest, labelOf, type Run, runsIn } from "./runs.ts";

const runOf = (epochs: number, began = 5): Run => ({
  began,
  number: 3,
  settings: { epochs: 1000, method: "Adam" },
  state: "unfinished",
  sizes: { training: 3058, validation: 765 },
  points: range(epochs + 1).map((epoch) => {
    return { epoch, objective: 5000.25 - epoch, training: 2000, validation: 700 };
  }),
  code: "print(1)",
});
const opened = (...saved: [string, string][]) => [
  ...runsIn(new Map(saved.map(([name, text]) => [name, { text }]))).values(),
];

void test("a short run is saved whole, and a long one thinned but for its ends", () => {
  for (const epochs of [1, 39, 40, 99]) {
    assert.deepEqual(opened(entryOf(runOf(epochs))), [runOf(epochs)]);
  }
  const [run, entry] = [runOf(1000), entryOf(runOf(1000))];
  const [{ points }] = opened(entry);
  assert.deepEqual([points[1], points.at(-1)], [run.points[1], run.points.at(-1)]);
  assert.ok(entry[1].length < 3000);
});

void test("a run that cannot be drawn is passed over", () => {
  const [name, text] = entryOf(runOf(2));
  const faults = [
    { points: [] },
    { points: [[0, null, 1, 1]] },
    { points: [[0.5, 1, 1, 1]] },
    { sizes: { training: 0, validation: 1 } },
    { settings: { epochs: "many" } },
    { settings: { epochs: 1, step: {} } },
    { number: "<b>" },
    { began: 0 },
    { state: "lost" },
    { code: null },
  ].map((fault) => JSON.stringify({ ...(JSON.parse(text) as object), ...fault }));
  for (const bad of [...faults, "null", text.slice(1)]) assert.deepEqual(opened([name, bad]), []);
});

void test("an import repeats no run, and two of one number are told apart", () => {
  const runs = furthest(opened(...[runOf(1, 6), runOf(9), runOf(4)].map(entryOf)));
  assert.deepEqual(
    runs.map((run) => `${labelOf(run, runs)} at ${epochOf(run)}`),
    ["3 at 9", "3b at 1"],
  );
});
