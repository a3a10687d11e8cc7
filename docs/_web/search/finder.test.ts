import assert from "node:assert/strict";
import { test } from "node:test";
import { excerptOf } from "./excerpt.ts";
import { finderOf, type Passage } from "./finder.ts";
import { summaryOf } from "./summary.ts";

const passage = (kind: Passage["kind"], title: string, text: string): Passage => {
  return { kind, title, text, names: [title], where: `${kind} ${title}`, address: "" };
};
const find = finderOf([
  passage(
    "section",
    "Mentions",
    "log-sum-exp, log-sum-exp and regularisation, but nothing is lost",
  ),
  passage("glossary", "log-sum-exp", "A smooth maximum."),
  passage("definition", "log-sum-exp", "The first term is called log-sum-exp."),
  passage("definition", "regularisation", "This is regularisation."),
  passage("definition", "loss", "The loss is a price."),
  passage("definition", "argmax", "Watch the proportion, in general, for a batch."),
  { ...passage("section", "Cells", "The norm."), code: "k = 1\nbest = np.argmax(np.ravel(s))" },
]);
const titles = (query: string) => find(query).found.map(({ kind, title }) => `${kind} ${title}`);

void test("a term's definition comes first, however the term is written", () => {
  for (const query of [
    "log-sum-exp",
    "Log Sum Exp",
    "logsumexp",
    "what is log–sum–exp?",
    "logsmuexp",
  ])
    assert.deepEqual(titles(query).slice(0, 2), ["definition log-sum-exp", "glossary log-sum-exp"]);
  for (const query of ["regularization", "regularize", "regulerisation", "regularizaton"])
    assert.equal(titles(query)[0], "definition regularisation", query);
});

void test("a word that is in the book is not taken for a slip", () => {
  assert.deepEqual(titles("lost"), ["section Mentions"]);
});

void test("a word that the book lacks is named, and so is whatever stands in for it", () => {
  const said = (query: string) => summaryOf(find(query));
  for (const query of ["dropout", "patch", "batch norm"]) assert.deepEqual(titles(query), []);
  assert.match(said("price dropout"), /^“dropout” is not in the book\. Try/);
  assert.match(said("batch norm"), /^No passage has all/);
  assert.match(said("generative"), /^“generative” is not in the book\. Showing “general” in/);
  assert.match(said("smoth maximum"), /^“smoth” is not .* Showing “smooth maximum” in/);
  assert.match(said("np.loss"), /^“np.loss” is not .* Showing “loss” in/);
  assert.equal(said("prices"), "1 passage found.");
});

void test("a name in the code finds its term, and then the line that uses it", () => {
  assert.deepEqual(titles("np.argmax(s)"), ["definition argmax", "section Cells"]);
  assert.equal(find("ravel").found[0].text, "best = np.argmax(np.ravel(s))");
});

void test("nothing, noise and a flood find nothing", () => {
  for (const query of ["", " ", "the", "<*>", "zebra", "x".repeat(1e6)])
    assert.deepEqual(find(query).found, []);
});

void test("an excerpt shows the place where the words meet", () => {
  const text = `step ${"filler ".repeat(80)}the step size ${"filler ".repeat(80)}`;
  const excerpt = excerptOf({ text, matches: (word) => ["step", "size"].includes(word) });
  assert.match(excerpt, /^…filler .* the step size .* filler…$/);
});
