import assert from "node:assert/strict";
import { test } from "node:test";
import { readings } from "./reading.ts";

const values = (text: string) => readings(text, false).map(({ value }) => value);

function expect(value: number, ...texts: string[]) {
  for (const text of texts) {
    const found = values(text);
    const isNear = Math.abs(found[0] - value) <= 1e-12 * Math.abs(value);
    assert.ok(found.length === 1 && isNear, `${text} is ${value}, not [${found.join()}]`);
  }
}

function refuse(...texts: string[]) {
  for (const text of texts) assert.deepEqual(values(text), [], text);
}

void test("operations bind as in mathematics", () => {
  expect(-4, "-2^2", "−2²", "-2**2", "-(2)^2", "0-2^2", "1-2-3", "-16/2/2");
  expect(4, "(-2)^2", "(−2)²", "--2^2");
  expect(0.125, "2**-3", "2^(-3)", "2^{-3}", "2⁻³", "½^3", "2⁻⁴⁺¹");
  expect(512, "2^3^2");
  expect(1 / 512, "2^-3^2");
  expect(0.5, "2^-3*4", "1/4*2", "¼ × 2", "¼^½");
});

void test("arithmetic is read as it is written on paper and in Python", () => {
  const { E, LN2, PI } = Math;
  expect(LN2, "ln(2)", "Log (2)", "math.log(2)", "-numpy.log(.5)", "ln 2", "ln2", "log 2");
  expect(LN2, "−ln(0,5)", "-log(0,5)", "-ln(50%)", "ln(np.float64(2.))", "ln(2e3/1e+3)");
  expect(1.5 * LN2, "1.5 ln 2", "1,5ln(2)", "(3/2)ln(2)", "1.5 x ln(2)", "1.5·ln(2)");
  expect(E ** 2 / (E ** 2 + E + 1 / E), "e^2/(e^2+e+e^-1)", "np.exp(2)/(E²+np.e+exp(−1))");
  expect(20410, "26(1+28^2)", "26 × (1 + 28²)", "26x785", "(13+13)(784+1)");
  expect(3, "sqrt(9)", "√9", "√(4+5)", "log2(8)", "log₁₀(1000)", "ceil(2.1)", "floor(abs(-3.9))");
  expect(2 * PI, "2π", "2*np.pi", "2 pi");
  expect(2 * E, "2exp(1)", "2*e");
  expect(2_000_001, "1,000,000*2+1");
});

void test("what might mean two things is not guessed at", () => {
  refuse("log(8,2)", "log(100,10)", "log((8),2)", "ln(1,000)", "3,823-389", "0·693", "0.69(3)");
  refuse("1/2pi", "1/2(1+2)", "e^2pi", "3*e^2pi", "ln 2/3", "ln 2^2", "log2", "log10 2");
  refuse("6.93e^-1", "2e", "e^2+2e+1", "ln(2)/2.5×10^-4", "1 1/2+1", "1½", "2²3", "5%3");
});

void test("a fraction over a power of ten is tried both ways", () => {
  assert.deepEqual(values("1/4*10^2"), [0.0025, 25]);
});

void test("what is not arithmetic has no value", () => {
  refuse("1+", "(1", "1)", "()", "ln", "ln()", "ln(1, 2)", "ln(1 2)", "2 3", "5//2", "3!", "2;");
  refuse("1<2", "1?2:3", "true", "this", "'2'", "[2]", "2@3", "_(2)", "constructor(2)", "x^0");
  refuse("ln(0)", "sqrt(-1)", "1/(1/0)", "9^9^9", "(1/0)^0", "ln(2)=0.693", "1+2,");
});

void test("a huge reply is refused at once, and the longest allowed is quick", () => {
  const began = performance.now();
  refuse("1+".repeat(1e6) + "1", "(".repeat(1e6), "(".repeat(499), `log(${"(1)".repeat(160)}`);
  refuse(`${"1 ".repeat(249)}x`, `${"e ".repeat(249)}?`, "log(".repeat(120));
  assert.ok(performance.now() - began < 1000);
});

void test("a random tree, written with the fewest brackets, keeps its value", () => {
  let seed = 1;
  const below = (n: number) => (seed = (seed * 48271) % 2147483647) % n;
  const pick = (...items: string[]) => items[below(items.length)];
  /** `rank` says how tightly it binds: a sum 1, a product 2, a sign 3, a power 4, an atom 5. */
  type Tree = { text: string; value: number; rank: number };
  const atLeast = (rank: number, tree: Tree) => (tree.rank < rank ? `(${tree.text})` : tree.text);

  function grow(depth: number): Tree {
    if (!depth) {
      const value = (1 + below(40)) / 4;
      return { text: String(value).replace(".", pick(".", ",")), value, rank: 5 };
    }
    const [a, b] = [grow(depth - 1), grow(below(depth))];
    const joined = (sign: string, value: number, rank: number, left = rank, right = rank + 1) => {
      const gap = pick("", " ");
      return { text: atLeast(left, a) + gap + sign + gap + atLeast(right, b), value, rank };
    };
    const tree = [
      joined("+", a.value + b.value, 1),
      joined(pick("-", "−"), a.value - b.value, 1),
      joined("*", a.value * b.value, 2),
      joined(pick("/", "÷"), a.value / b.value, 2),
      joined(pick("^", "**"), a.value ** b.value, 4, 5, 3),
      { text: `-${atLeast(3, a)}`, value: -a.value, rank: 3 },
      { text: `${pick("ln", "LN")}(${a.text})`, value: Math.log(a.value), rank: 5 },
    ][below(7)];
    return Number.isFinite(tree.value) ? tree : a;
  }

  for (let i = 0; i < 1000; i++) {
    const { text, value } = grow(4);
    expect(value, `0+${text}`);
  }
});
