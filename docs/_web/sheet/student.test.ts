import assert from "node:assert/strict";
import { test } from "node:test";
import { identity, slug, variantFor } from "./student.ts";

void test("a name is the same however it is typed", () => {
  const groups = [
    ["Zoë Ng", " zoe\u0308\u00a0 NG\u200b", "ZOËNG"],
    ["Weiß", "WEISS", "WEIẞ"],
    ["İlkay Işık", "ilkay ışık", "ILKAY IŞIK"],
    ["Σοφοκλής", "ΣΟΦΟΚΛΉΣ"],
    ["2027 0142", "２０２７０１４２"],
    ["Zoe Ng"],
  ];
  for (const group of groups) assert.equal(new Set(group.map(identity)).size, 1, group[0]);
  assert.equal(new Set(groups.map(([name]) => identity(name))).size, groups.length);
});

void test("consecutive student numbers are spread evenly, and anew for each exercise", () => {
  const names = Array.from({ length: 5000 }, (_, at) => String(20270000 + at));
  const [one, two] = ["a", "b"].map((label) => names.map((n) => variantFor(n, "5c0d", label, 100)));
  const counts = Array.from({ length: 100 }, (_, at) => one.filter((each) => each === at).length);
  assert.ok(Math.min(...counts) > 25 && Math.max(...counts) < 80, String(counts));
  assert.ok(new Set(one.map((each, at) => 100 * each + two[at])).size > 3700);
});

void test("a file's name has only letters, digits and hyphens", () => {
  assert.equal(slug("../Zoë <O'Neil>.exe"), "Zoë-O-Neil-exe");
  assert.equal([...slug("𠀀".repeat(99))].length, 30);
});
