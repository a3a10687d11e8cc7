import assert from "node:assert/strict";
import { test } from "node:test";
import { argmax, loss, softmax } from "./forward.ts";

void test("large scores do not overflow", () => {
  assert.deepEqual(softmax([3000, 5000, -7000]), [0, 1, 0]);
  assert.equal(loss([0, 1000, 0], 0), 1000);
});

void test("a tie goes to the lowest class", () => {
  assert.equal(argmax([1, 3, 3]), 1);
});
