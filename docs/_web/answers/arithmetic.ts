/** Arithmetic as people type it. jsep parses it and the tree is walked, so nothing is run. */
import jsep from "jsep";
import { decimals } from "./numerals.ts";

const CONSTANTS = new Map(Object.entries({ e: Math.E, pi: Math.PI }));
const { abs, ceil, exp, floor, log, log10, log2, sqrt } = Math;
const FUNCTIONS = new Map<string, (x: number) => number>(
  Object.entries({ abs, ceil, exp, floor, ln: log, log, log10, log2, sqrt, float64: Number }),
);
/** jsep's tree forgets brackets, which (−2)² needs, so they are handed to it as a call. */
const BRACKETS = "_";
FUNCTIONS.set(BRACKETS, Number);
/** Stands for the sign that 2 ln(2) leaves out. */
const BESIDE = "@";
jsep.addBinaryOp(BESIDE, jsep.binary_ops["*"]);
jsep.addBinaryOp("^", jsep.binary_ops["*"] + 1, true);

/** What people mean in two ways. To guess would risk a wrong verdict. */
const AMBIGUOUS = [
  /log ?\(.*([1-9.]|\d0),/, // log(8,2): a base, or a decimal comma
  /(^|[^\d.,])\d+·\d+($|[^\d.,])/, // 0·693: a product, or a raised point
  /[/^] ?[\d.,]+ ?[x×·] ?10 ?(\^|\*\*)/, // 1/2×10^3: one number below, or two
  /\d\.? ?e(?![+-]?\d|xp)/, // 6.93e^-1: the constant, or a power of ten
  /^(?=.*\be\b).*\de[+-]/, // e^2+2e+1: likewise
  /[.,]\d+\(\d+\)$/, // 0.69(3): a product, a recurring digit or an uncertainty
  /\b0x/, // 0x1: a product, or hexadecimal
];

const SPELLINGS: [RegExp, string][] = [
  [/\b(np|numpy|math)\./g, ""],
  [/\*\*/g, "^"],
  [/[×·⋅∗]/g, "*"],
  [/([\d)%]) ?x(?!p)/g, "$1*"],
  [/π/g, " pi "],
  [/√/g, " sqrt"],
  [/\{([^{}]*)\}/g, "($1)"],
  // ln 2 needs no brackets, unless it is unclear where it ends, as in ln 2/3.
  [/(ln ?|sqrt ?|log )([\d.,]+)(?= ?([-+)]|$))/g, "$1($2)"],
];

const TOKEN = /[\d.,]+(e[+-]?\d+)?%?|[a-z][a-z\d]*|\S/g;
const isNumeral = (token: string) => /^[\d.,]/.test(token);
const isName = (token: string) => /^[a-z]/.test(token);

/** NaN unless the numeral has just one meaning, which 1,000 has not. */
function numeral(token: string): string {
  const ways = decimals(token, false);
  return String(ways.length === 1 && !token.endsWith(",") ? ways[0].value : NaN);
}

/** The text in jsep's language. */
function translated(text: string): string {
  const plain = SPELLINGS.reduce((soFar, [from, to]) => soFar.replace(from, to), text);
  const tokens: string[] = plain.match(TOKEN) ?? [];
  const words = tokens.map((token, i) => {
    if (isNumeral(token)) return numeral(token);
    if (!isName(token) && token !== "(") return "+-*/^)".includes(token) ? token : "NaN";
    const last = tokens[i - 1] ?? "";
    if (FUNCTIONS.has(last)) return token;
    const sign = isNumeral(last) || last === ")" || CONSTANTS.has(last) ? BESIDE : "";
    return sign + (token === "(" ? `${BRACKETS}(` : token);
  });
  return words.join(" ");
}

const isOperation = (node: jsep.Expression, ...operators: string[]) =>
  node.type === "BinaryExpression" && operators.includes(node.operator as string);

function operated(node: jsep.BinaryExpression): number {
  const { operator, left, right } = node;
  if (operator === "^" && left.type === "UnaryExpression") {
    // jsep binds a sign tighter than a power, but −2² is −(2²).
    return valueOf({ ...left, argument: { ...node, left: left.argument } });
  }
  // 1/2pi and e^2pi are ambiguous.
  if (operator === BESIDE && endsOpen(left)) return NaN;
  const [a, b] = [valueOf(left), valueOf(right)];
  if (Number.isNaN(a)) return NaN; // though NaN ** 0 is 1
  if (operator === "+") return a + b;
  if (operator === "-") return a - b;
  if (operator === "/") return a / b;
  return operator === "^" ? a ** b : a * b;
}

/** Whether a factor written next might belong to a divisor or to a power. */
const endsOpen = (node: jsep.Expression): boolean =>
  isOperation(node, "/", "^") ||
  (isOperation(node, "*", BESIDE) && endsOpen(node.right as jsep.Expression));

function valueOf(expression: jsep.Expression): number {
  const node = expression as jsep.CoreExpression;
  let value: number | undefined;
  if (node.type === "Literal" && typeof node.value === "number") value = node.value;
  if (node.type === "Identifier") value = CONSTANTS.get(node.name);
  if (node.type === "BinaryExpression") value = operated(node);
  if (node.type === "UnaryExpression") {
    value = (node.operator === "-" ? -1 : 1) * valueOf(node.argument);
  }
  if (node.type === "CallExpression" && node.arguments.length === 1) {
    value = FUNCTIONS.get(node.callee.name as string)?.(valueOf(node.arguments[0]));
  }
  // Else 1/(1/0) would come to 0.
  return Number.isFinite(value) ? value! : NaN;
}

/** The value of tidied, lower-case text; NaN if it has none, or might have two. */
export function calculated(text: string): number {
  if (AMBIGUOUS.some((pattern) => pattern.test(text))) return NaN;
  try {
    return valueOf(jsep(translated(text)));
  } catch {
    return NaN;
  }
}
