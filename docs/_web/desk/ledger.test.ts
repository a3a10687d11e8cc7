import assert from "node:assert/strict";
import { test } from "node:test";
import { type Edit, Ledger } from "./ledger.ts";

const place = { keys: ["work/new/proof/text", "work/old/proof/text"], points: 4, full: 4 };
const SIGN = "remark/proof/1";
const verdict = (remarks: string[], mark: number | null = null) => ({ remarks, note: "", mark });

/** A marker's own desk, which begins with what the record had. */
function desk(author: string, start: Edit[] = []) {
  const [ledger, edits] = [new Ledger(start), [...start]];
  function set(keys: string[], value: Edit["value"]) {
    edits.push(ledger.next(keys, author, author, value));
    ledger.add(edits.at(-1)!);
  }
  return { set, edits, standing: () => ledger.standing(place) };
}

function begun() {
  const ann = desk("A");
  ann.set([SIGN], { text: "A sign.", deduction: 1 });
  ann.set(place.keys.slice(1), verdict([SIGN]));
  return ann;
}

void test("to change a remark changes it for whoever has it, within the points", () => {
  const { set, standing } = begun();
  assert.deepEqual(standing(), { mark: 3, comments: ["A sign. (−1)"], dispute: "" });
  for (const [deduction, mark] of [
    [0.7, 3.3],
    [9, 0],
    [-1, 4],
  ]) {
    set([SIGN], { text: "A sign.", deduction });
    assert.equal(standing().mark, mark);
  }
  set([SIGN], null);
  assert.deepEqual(standing().comments, []);
});

void test("a later edit stands, in whatever order and however often the files come", () => {
  const first = begun().edits;
  const second = desk("B", first);
  second.set(place.keys, verdict([], 1));
  for (const edits of [second.edits.toReversed(), [...second.edits, ...first]])
    assert.equal(new Ledger(edits).standing(place).mark, 1);
});

void test("edits that did not know of each other are a dispute, unless they agree", () => {
  const start = begun().edits;
  const [b, c, d] = ["B", "C", "D"].map((name) => desk(name, start));
  [b, c, d].forEach(({ set }, n) => set(place.keys, verdict([], n ? 2 : 1)));
  assert.equal(desk("E", [...c.edits, ...d.edits]).standing().mark, 2);
  const judge = desk("E", [...b.edits, ...c.edits]);
  assert.equal(judge.standing().mark, null);
  assert.match(judge.standing().dispute, /(?=.*B gave 1).*C gave 2/);
  judge.set(place.keys, verdict([], 1.5));
  assert.equal(desk("F", [...judge.edits, ...b.edits]).standing().mark, 1.5);
});

void test("a remark that was changed in two ways holds back the marks that rest on it", () => {
  const start = begun().edits;
  const desks = ["B", "C"].map((name) => desk(name, start));
  desks.forEach(({ set }, deduction) => set([SIGN], { text: "A sign.", deduction }));
  const merged = new Ledger(desks.flatMap(({ edits }) => edits));
  assert.match(merged.standing(place).dispute, /one of its comments/);
});
