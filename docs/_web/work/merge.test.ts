import assert from "node:assert/strict";
import { test } from "node:test";
import { type Changes, type Entries, type Entry, parsed } from "./format.ts";
import { sealOf } from "./marks.ts";
import {
  joinPages,
  keepingDisplaced,
  originOf,
  planImport,
  planUndo,
  receiptFor,
} from "./merge.ts";

const entries = (texts: Record<string, string>) =>
  new Map(Object.entries(texts).map(([name, text]) => [name, { text }]));

function outcome(mine: Entry | undefined, theirs: Entry, name = "code/a") {
  const { additions, conflicts } = planImport(
    new Map(mine ? [[name, mine]] : []),
    new Map([[name, theirs]]),
    () => ({ name, examples: "check", original: "starter" }),
  );
  return conflicts.length ? "ask" : additions.size ? "take" : "leave";
}

void test("only real work is imported, and only real work is defended", () => {
  assert.equal(outcome(undefined, { text: "b" }), "take");
  assert.equal(outcome({ text: "starter", mark: "wrong" }, { text: "b" }), "take");
  assert.equal(outcome({ text: "a" }, { text: "starter", mark: "wrong" }), "leave");
  assert.equal(outcome({ text: "a" }, { text: "\n" }), "leave");
  assert.equal(outcome({ text: "a" }, { text: "b" }), "ask");
  assert.equal(outcome({ text: "a" }, { text: "b" }, "reset/code/a"), "leave");
});

void test("of the same text, the version with a mark that holds is kept", () => {
  const stale: Entry = { text: "a", mark: "right" };
  const earned = { ...stale, seal: sealOf("a", "check") };
  assert.equal(outcome(stale, earned), "take");
  assert.equal(outcome(earned, stale), "leave");
});

void test("undoing an import spares what has been typed since", () => {
  const receipt = receiptFor(
    entries({ a: "old", d: "old" }),
    entries({ a: "1", b: "2", c: "3", d: "4" }),
  );
  const undo = planUndo(entries({ a: "1", b: "2", c: "later" }), parsed(JSON.stringify(receipt)));
  assert.deepEqual(Object.fromEntries(undo.changes), {
    a: { text: "old" },
    b: undefined,
    d: { text: "old" },
  });
  assert.equal(undo.changedSince, 1);
  assert.equal(planUndo(entries({ a: "1" }), { a: null }).changes.size, 0);
});

void test("displaced work outlasts later imports, and Undo drops only what it puts back", () => {
  const here: Entries = entries({ "code/a": "first", "code/b": "first", "code/c": "starter" });
  const apply = (changes: Changes) =>
    changes.forEach((entry, name) => (entry ? here.set(name, entry) : here.delete(name)));
  const take = (text: string) => {
    const file = entries({ "code/a": text, "code/b": text, "code/c": "same" });
    const receipt = receiptFor(here, file);
    apply(keepingDisplaced(here, file, (name) => ({ name, original: "starter" })));
    return receipt;
  };
  take("second");
  const receipt = take("third");
  here.set("code/b", { text: "typed since" });
  apply(planUndo(here, receipt).changes);
  const kept = [...here].flatMap(([name, { text }]) =>
    originOf(name) ? `${originOf(name)} ${text}` : [],
  );
  assert.deepEqual(kept, ["code/a first", "code/b first", "code/b second"]);
  assert.equal(here.get("code/a")!.text, "second");
});

void test("joining pages loses no version, and repeats none", () => {
  const held = new Map([
    ["list", entries({ a: "imported", b: "same", c: "only" })],
    ["chapter", entries({ a: "typed", b: "same" })],
  ]);
  assert.deepEqual(
    joinPages(held, () => "chapter"),
    entries({ a: "typed", b: "same", c: "only", "copy/a": "imported" }),
  );
});
