import assert from "node:assert/strict";
import { test } from "node:test";
import { fixed, precise, signed } from "./format.ts";

void test("fixed places agree with the platform's own formatting", () => {
  const format = new Intl.NumberFormat("en", {
    minimumFractionDigits: 2,
    maximumFractionDigits: 2,
  });
  for (let n = 1; n < 500; n++) {
    const value = Math.sin(n) * 10 ** (n % 9);
    if (Math.abs(value) > 0.01)
      assert.equal(fixed(value, 2), format.format(value).replace("-", "−"));
  }
});

void test("zero never has a minus sign", () => {
  assert.deepEqual([fixed(-0.001, 2), signed(-0.001, 2), precise(-0)], ["0.00", "+0.00", "0"]);
});

void test("significant figures carry over a power of ten", () => {
  const written = [0.09996, 1234.5, 7.07e-5].map((value) => precise(value));
  assert.deepEqual(written, ["0.100", "1,235", "7.07 × 10⁻⁵"]);
});
