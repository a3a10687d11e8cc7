"""Every small automatic change to a model solution must fail, unless it changes nothing."""

import ast
import copy

import pytest

from tests.support.code_exercises import CODE_EXERCISES, verdict

OPERATORS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.Pow: ast.Mult,
    ast.MatMult: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Gt: ast.Lt,
    ast.Lt: ast.Gt,
    ast.GtE: ast.Gt,
}
NAMES = {
    "sum": "mean",
    "mean": "sum",
    "max": "min",
    "min": "max",
    "argmax": "argmin",
    "exp": "exp2",
    "log": "log2",
    "zeros": "ones",
    "train": "test",
    "test": "train",
    "data": "train",
}

# The mutated line of each mutant that is still a right answer, and why.
OVERWRITTEN, SAME_SIZE = "every entry is overwritten", "the task is about the digits"
ZERO_READERS = {
    "theta = np.zeros((data.n_classes, train.inputs.shape[1]))": SAME_SIZE,
    "theta = np.zeros((train.n_classes, data.inputs.shape[1]))": SAME_SIZE,
}
RESIDUALS = {"residuals = p - np.eye(train.n_classes)[data.labels]": SAME_SIZE}
WIDER_FRAMES = {
    "framed = np.pad(grids, [(0, 0), (1, 2), (1, 1)])": "the extra row is never read",
    "framed = np.pad(grids, [(0, 0), (1, 1), (1, 2)])": "the extra column is never read",
}
ANY_NEGATIVE = "NumPy works out any negative length"
EQUIVALENT = {
    "nearest-mean": {
        "theta = np.ones((data.n_classes, 1 + data.images.shape[1]))": OVERWRITTEN
    },
    "write-perceptron": ZERO_READERS,
    "write-gradient": RESIDUALS,
    "write-check": {"slope = np.ones(theta.shape)": OVERWRITTEN},
    "two-slips": RESIDUALS,
    "write-descent": ZERO_READERS,
    "learnt-bend": {
        line.format(place): "the table has one entry"
        for place in ["-1, 0", "0, -1"]
        for line in [
            "return np.where(u > 0, r, table[{}] * r)",
            "return (np.where(u > 0, u, table[{}] * u), u)",
        ]
    },
    "write-dropout": {
        f"return {x} * (chance > rate) / (1 - rate)": "a tie has no chance" for x in "hr"
    },
    "write-convolution": WIDER_FRAMES,
    "write-filter-gradient": WIDER_FRAMES,
    "distorted-validation": {
        "copies = np.roll(kept.reshape(-2, 8, 8), 1, axis=2).reshape(-1, 64)": ANY_NEGATIVE,
        "copies = np.roll(kept.reshape(-1, 8, 8), 1, axis=2).reshape(-2, 64)": ANY_NEGATIVE,
    },
}
# From here on, the student may choose. test_wrong_solutions.py has what must still fail.
FREE = {"own-network": "def teach", "tanh-layer": "def tanh_mistakes"}


def variants(node):
    """Other nodes that could stand in this one's place."""

    def changed(**fields):
        other = copy.copy(node)
        vars(other).update(fields)
        return other

    match node:
        case ast.BinOp(left, op, right):
            yield from (changed(op=OPERATORS[type(op)]()), left, right)
        case ast.AugAssign(target, op, value):
            yield changed(op=OPERATORS[type(op)]())
            yield ast.Assign([target], value, lineno=0)
        case ast.Compare(ops=[op]):
            yield changed(ops=[OPERATORS[type(op)]()])
        case ast.UnaryOp(operand=operand) | ast.Attribute(operand, "T"):
            yield operand
        case ast.Constant(bool(value)):
            yield changed(value=not value)
        case ast.Constant(int(value) | float(value)):
            yield from (changed(value=value + 1), changed(value=value - 1))
        case ast.Attribute(attr=name) if name in NAMES:
            yield changed(attr=NAMES[name])
        case ast.Name(name, ast.Load()) if name in NAMES:
            yield changed(id=NAMES[name])
        case ast.Call(args=args, keywords=keywords):
            if len(args) > 1:
                yield changed(args=args[:-1])
            for keyword in keywords:
                yield changed(keywords=[each for each in keywords if each is not keyword])
    if isinstance(node, ast.Assign | ast.AugAssign):
        yield ast.Pass()


def mutants(code):
    """Yield each mutant, with the first line in which it differs."""
    original = ast.unparse(tree := ast.parse(code)).splitlines()
    for node in list(ast.walk(tree)):
        for variant in variants(node):
            mutant = ast.unparse(copy.deepcopy(tree, {id(node): variant}))
            pairs = zip(mutant.splitlines(), original, strict=True)
            yield (
                next(
                    new if new.strip() != "pass" else f"no {old.strip()}"
                    for new, old in pairs
                    if new != old
                ).strip(),
                mutant,
            )


@pytest.mark.parametrize("label", CODE_EXERCISES)
def test_only_equivalent_mutants_pass(label):
    solution = CODE_EXERCISES[label].solution
    fixed, free, rest = solution.partition(FREE.get(label, "\0"))
    tried = {line: f"{mutant}\n{free}{rest}" for line, mutant in mutants(fixed)}
    assert len(tried) >= 4
    survivors = {
        line for line, mutant in tried.items() if verdict(label, mutant, slips=[]).passed
    }
    assert survivors == EQUIVALENT.get(label, {}).keys()
