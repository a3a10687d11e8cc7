import assert from "node:assert/strict";
import { test } from "node:test";

import { asTyped, settingsIn, type Table } from "./typed.ts";

const table: Table = {
  defaults: { reader: "hidden", units: 64, filters: 16, step: 0.01, images: 3058 },
  limits: { units: [1, 256], filters: [1, 32], step: [1e-12, 1e12], images: [1, 3058] },
  choices: {},
  usual_steps: {},
  presets: [],
};
const read = (changes: object) => settingsIn({ ...asTyped(table.defaults), ...changes }, table);

void test("numbers are read as people type them", () => {
  for (const step of ["0,003", " .003 ", "3E-3", "3/1000"]) {
    assert.equal(read({ step }).settings.step, 0.003);
  }
  assert.equal(read({ images: "1,000" }).settings.images, 1000);
});

void test("what cannot be used is refused by name", () => {
  assert.match(read({ units: "257" }).faults.units, /units.*1 to 256/);
  assert.match(read({ units: "2.5" }).faults.units, /whole/);
  assert.match(read({ step: "1,500" }).faults.step, /could mean/);
  for (const step of ["", "0", "-1", "NaN", "<b>"]) assert.ok(read({ step }).faults.step);
});

void test("a setting that does not apply is not looked at", () => {
  assert.deepEqual(read({ filters: "many" }), { settings: table.defaults, faults: {} });
});
