import assert from "node:assert/strict";
import { test } from "node:test";
import { digest } from "./digest.ts";
import { isWork, markOf, progressOf, sealOf } from "./marks.ts";

const code = { name: "code/a", examples: "f(1)", original: "def f(x):\n    ...\n" };

void test("the digest is FNV-1a, so stored seals go on holding", () => {
  assert.equal(digest("foobar"), "85944171f73967e8");
  assert.equal(sealOf("a", "b"), digest('["a","b"]'));
});

void test("a mark on code needs the very text and the very check", () => {
  const earned = { text: "f = abs", mark: "right", seal: sealOf("f = abs", "f(1)") } as const;
  assert.equal(markOf(code, earned), "right");
  assert.equal(markOf(code, { ...earned, text: "pass" }), undefined);
  assert.equal(markOf(code, { ...earned, seal: undefined }), undefined);
  assert.equal(markOf({ ...code, examples: "f(2)" }, earned), undefined);
});

void test("a checked answer is marked afresh, and an unchecked one not at all", () => {
  const part = { name: "answer/a/b", key: { choice: "yes" } };
  assert.equal(markOf(part, { text: "no", mark: "right" }), "wrong");
  assert.equal(markOf(part, { text: "yes" }), undefined);
});

void test("blanks are not work, but a tick is", () => {
  assert.ok(!isWork({ name: "answer/a/b" }, { text: " ", mark: "unreadable" }));
  assert.ok(!isWork(code, { text: code.original.trim(), mark: "wrong" }));
  assert.ok(isWork({ name: "done/a" }, { text: "", mark: "right" }));
  assert.equal(
    progressOf([code], () => ({ text: code.original })),
    undefined,
  );
  assert.equal(
    progressOf([code], () => ({ text: "pass", mark: "right" })),
    "begun",
  );
});
