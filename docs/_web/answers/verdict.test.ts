import assert from "node:assert/strict";
import { test } from "node:test";
import type { Mark } from "../work/format.ts";
import { type Key, verdictOn } from "./verdict.ts";

const near = (value: number, unit: number) => ({ value, tolerance: unit * 0.500001 });
const whole = (value: number): Key => ({
  value,
  tolerance: value * 1e-12,
  whole: true,
  precision: "",
  slips: [],
});
const toPlaces = (value: number, places: number): Key => ({
  ...near(value, 10 ** -places),
  whole: false,
  precision: `to ${places} decimal places`,
  slips: [{ ...near(value / Math.LN10, 10 ** -places), hint: "That is base-10." }],
});
const LOG_2 = toPlaces(Math.LN2, 3);

function expect(key: Key, mark: Mark, words: string, ...replies: string[]) {
  for (const reply of replies) {
    const verdict = verdictOn(reply, key);
    assert.equal(verdict.mark, mark, reply);
    assert.ok(verdict.words.includes(words), `${reply}: ${verdict.words}`);
  }
}

void test("decimals are read as people type them", () => {
  expect(LOG_2, "right", "Right: 0.693", "0.693", "0,693", " .693 ", ",693", "6.93E-1", "+0.693");
  expect(LOG_2, "right", "Right: 0.693", "69.3%", "693/1000", "693/1,000", "０.６９３");
  expect(LOG_2, "right", "Right: 0.693", "0.693 147", "6,93 x 10^(-1)");
  expect(toPlaces(-0.45, 2), "right", "−0.45", "−0.45", "– 0,45");
  const share = toPlaces(1 / 3823, 6);
  expect(share, "right", "Right", "1/3823", "1 / 3,823", "2.62e-4", "2.62 × 10⁻⁴", "2.62*10**-4");
  expect(share, "wrong", "Not 3823.", "3823");
});

void test("a near miss is told what it lacks", () => {
  expect(LOG_2, "wrong", "base-10", "0.301");
  expect(LOG_2, "wrong", "too few digits. Give it to 3 decimal places", "0.69", "0.7");
  expect(LOG_2, "wrong", "last digit", "0.694");
  expect(LOG_2, "wrong", "Try again", "0.700");
  expect(LOG_2, "wrong", "Not 693.", "693");
  expect(LOG_2, "wrong", "Not 0.25.", "¼");
});

void test("a comma is a point or a separator, whichever the question allows", () => {
  expect(LOG_2, "wrong", "Not 1693, nor 1.693.", "1,693");
  expect(toPlaces(4.605, 3), "right", "4.605", "4,605");
  expect(toPlaces(4.605, 3), "wrong", "Not 4605.", "4605");
  expect(whole(47500), "right", "Right: 47500", "47500", "47,500", "47 500", "47\u202f500");
  expect(whole(47500), "right", "Right: 47500", "47.500", "47'500", "47,500.0", "47.500,0");
  expect(whole(47500), "right", "Right: 47500", "4.75e4");
  expect(whole(47500), "wrong", "Not 47.5. The answer is a whole number", "47,5");
  expect(whole(47500), "wrong", "Try again", "47501");
  expect(whole(47500), "unreadable", "cannot read", "4,75,00");
  expect(whole(5), "wrong", "Not 5000.", "5,000");
  expect(whole(5), "right", "Right: 5.", "5.0");
});

void test("arithmetic, names and NumPy's wrappers are read", () => {
  expect(LOG_2, "right", "Right: 0.6931472.", "ln(2)", "-np.log(0.5)", "c = LOG(2)");
  expect(LOG_2, "right", "Right: 0.693.", "np.float64(0.693)", "array(0.693)", "array([0.693])");
  expect(LOG_2, "right", "Right: 0.693.", "array(0.693, dtype=float32)", "≈0.693", "~ 0,693");
  expect(LOG_2, "right", "Right: 0.693.", "= 0.693", "λ ≈ 0.693", "at_half=np.float32(0.693)");
  expect(LOG_2, "wrong", "too few digits", "np.float64(0.69)", "≈0.7");
  expect(LOG_2, "wrong", "base-10", "log10(2)");
  expect(LOG_2, "unreadable", "cannot read", "array([0,693])", "1 = 0.693", "-c = 0.693", "c =");
  expect(whole(20410), "right", "Right: 20410.", "26*(1+28^2)", "np.int64(20410)");
});

void test("rounding in the last bits is no error, and no wrong number is shown as right", () => {
  expect(whole(47500), "right", "Right: 47500.", "47499.99999999999", "0.05*0.95/0.001**2");
  expect(whole(47500), "wrong", "Not 47499.9999. The answer is a whole", "47499.9999");
  expect(whole(47500), "wrong", "Not 47501.0001. The answer is a whole", "47501.0001");
  expect(whole(47500), "wrong", "Not 47501. Try again.", "47500.99999999999");
  expect(whole(47500), "wrong", "Not 123456789.", "123456789");
  expect(toPlaces(1.5, 1), "wrong", "Not 1.5500002.", "1.5500002");
  expect(toPlaces(100.5, 1), "wrong", "Not 100.55001.", "100.55001");
});

void test("what is no number is unreadable, not wrong", () => {
  expect(LOG_2, "unreadable", "Give an answer", "");
  expect(LOG_2, "unreadable", "cannot read", "abc", "<b>1</b>");
  expect(LOG_2, "unreadable", "cannot read", "0.6.93", "1/0", "1/", "1e999", "0x1", "NaN");
  expect(LOG_2, "unreadable", "cannot read", "Infinity", ".", "-", "0 693", "1½", "1 1/2");
});

await test("several options are right only all together, in any order", () => {
  const key = { choice: "b\na", several: true };
  const marks = ["a\nb", "b\na", "a", "a\nb\nc", ""].map((reply) => verdictOn(reply, key).mark);
  assert.deepEqual(marks, ["right", "right", "wrong", "wrong", "unreadable"]);
});
