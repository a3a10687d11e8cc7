"""An exercise's check passes its solution, and fails its starter and the usual slips."""

import pytest

from tests.support.code_exercises import CODE_EXERCISES, edited, verdict
from tests.support.hosting import CHAPTERS, source_of

# For each exercise: the name of a slip, a piece of the model solution, and what replaces it.
SLIPS = {
    "write-scores": [
        ("no bias", "biases + ", ""),
        (
            "one column for each image",
            "biases + images @ weights.T",
            "(biases + images @ weights.T).T",
        ),
        ("bias taken from the end", "theta[:, 0], theta[:, 1:]", "theta[:, -1], theta[:, :-1]"),
    ],
    "nearest-mean": [
        ("no bias", "-(mean @ mean) / 2", "0"),
        ("bias not halved", " / 2", ""),
        ("lost sign", "-(mean", "(mean"),
        ("sum for mean", ".mean(axis=0)", ".sum(axis=0)"),
    ],
    "column-labels": [
        (
            "a tie counts as right",
            "scores.argmax(axis=1) != np.ravel(labels)",
            "scores[np.arange(len(scores)), labels.ravel()] < scores.max(axis=1)",
        ),
        ("columns only", "np.ravel(labels)", "labels[:, 0]"),
        ("mean for sum", "np.sum", "np.mean"),
        ("wrong axis", "axis=1", "axis=0"),
        ("counts the right ones", "!=", "=="),
    ],
    "write-softmax": [
        ("clips", "scores - scores.max(axis=-1, keepdims=True)", "scores.clip(-700, 700)"),
        ("overflow", " - scores.max(axis=-1, keepdims=True)", ""),
        ("one maximum for the batch", "max(axis=-1, keepdims=True)", "max()"),
        ("mean for maximum", "scores.max", "scores.mean"),
        ("wrong axis", "axis=-1", "axis=0"),
        ("batches only", "axis=-1", "axis=1"),
        ("one sum for the batch", "sum(axis=-1, keepdims=True)", "sum()"),
        ("no keepdims", ", keepdims=True", ""),
    ],
    "write-loss": [
        ("overflow", " - scores.max(axis=1, keepdims=True)", ""),
        ("one maximum for the batch", "max(axis=1, keepdims=True)", "max()"),
        ("wrong axis", "axis=1", "axis=0"),
        ("base 10", "np.log(", "np.log10("),
        ("mean for sum", ".sum(", ".mean("),
        ("label's score not lowered", "lowered[rows", "scores[rows"),
        (
            "logarithm of softmax",
            "np.log(np.exp(lowered).sum(axis=1)) - lowered[rows, labels]",
            "-np.log(rc.softmax(scores)[rows, labels])",
        ),
    ],
    "hidden-epsilon": [
        (
            "falls back on the gap",
            "np.log(np.exp(lowered).sum()) - lowered[label]",
            "-np.log(p) if (p := rc.softmax(scores)[label]) else -lowered[label]",
        ),
        ("overflow", " - scores.max()", ""),
        ("label ignored", "lowered[label]", "lowered[0]"),
        (
            "a smaller epsilon",
            "np.log(np.exp(lowered).sum()) - lowered[label]",
            "-np.log(rc.softmax(scores)[label] + 1e-300)",
        ),
    ],
    "write-objective": [
        ("no penalty", " + lam / 2 * np.sum(theta**2)", ""),
        ("penalty not halved", "lam / 2", "lam"),
        ("no lambda", "lam / 2", "1 / 2"),
        ("biases go free", "theta**2", "theta[:, 1:]**2"),
        ("length not squared", "np.sum(theta**2)", "np.linalg.norm(theta)"),
        ("mean for sum", ".sum()", ".mean()"),
    ],
    "raw-pixels": [
        ("guesses the scale", "/ 16", "/ (16 if scans.max() > 1 else 1)"),
        ("each scan by its own brightest", "/ 16", "/ scans.max(axis=1, keepdims=True)"),
        ("all by the brightest", "/ 16", "/ scans.max()"),
        ("divides by 255", "/ 16", "/ 255"),
        ("whole division", "/ 16", "// 16"),
        ("shrinks the biases too", "theta, scans / 16", "theta / 16, scans"),
    ],
    "write-perceptron": [
        ("the guess is not lowered", "theta[guess] -= z", "pass"),
        ("the label is not raised", "theta[y] += z", "pass"),
        ("one epoch only", "range(epochs)", "range(1)"),
    ],
    "vanishing-product": [
        (
            "an epsilon",
            "np.log(np.exp(s).sum(axis=1)) - own",
            "-np.log(np.exp(own) / np.exp(s).sum(axis=1) + 1e-300)",
        ),
        ("mean for sum", "np.sum(", "np.mean("),
        ("lost sign", "return ", "return -"),
        ("overflow", " - s.max(axis=1, keepdims=True)", ""),
        ("wrong axis", "max(axis=1", "max(axis=0"),
        (
            "logarithm of softmax",
            "np.log(np.exp(s).sum(axis=1)) - own",
            "-np.log(np.exp(own) / np.exp(s).sum(axis=1))",
        ),
    ],
    "write-gradient": [
        ("biases go free", "lam * theta", "lam * theta * (np.arange(65) > 0)"),
        ("always the training set", "data.", "train."),
        ("no penalty", " + lam * theta", ""),
        ("penalty doubled", "lam * theta", "2 * lam * theta"),
        ("no lambda", "lam * theta", "theta"),
        ("lost sign", "residuals.T", "-residuals.T"),
        ("mean for sum", "data.inputs", "data.inputs / len(data)"),
    ],
    "write-check": [
        ("divides by h", "(2 * h)", "h"),
        (
            "one-sided",
            "function(theta + nudge) - function(theta - nudge)",
            "2 * (function(theta + nudge) - function(theta))",
        ),
        (
            "nudges pile up",
            "nudge = np.zeros(theta.shape)",
            "nudge = nudge if any(i) else np.zeros(theta.shape)",
        ),
        ("theta is left changed", "    return slope", "    theta -= h\n    return slope"),
    ],
    "two-slips": [
        ("still a mean", "data.inputs", "data.inputs / len(data)"),
        ("still doubled", "lam * theta", "2 * lam * theta"),
        ("no penalty", " + lam * theta", ""),
    ],
    "write-descent": [
        (
            "stops when J rises",
            "theta = theta - step_size * rc.gradient(theta, data, lam)",
            "new = theta - step_size * rc.gradient(theta, data, lam); "
            "theta = min(theta, new, key=lambda t: rc.objective(t, data, lam))",
        ),
        ("uphill", "theta - step_size", "theta + step_size"),
        ("no penalty", "(theta, data, lam)", "(theta, data, 0)"),
        ("no lambda", "(theta, data, lam)", "(theta, data)"),
        ("one step short", "range(steps)", "range(steps - 1)"),
    ],
    "write-mini-batches": [
        ("drops the short batch", "len(data), size)", "len(data) - size + 1, size)"),
        ("not scaled up", ") / share", ")"),
        ("the whole penalty in each batch", "lam * share", "lam"),
        ("no penalty", "lam * share", "0"),
        ("no lambda", "lam * share", "share"),
        ("the last batch counted as full", "len(batch)", "size"),
    ],
    "inverted-c": [
        ("right only at 10", "= lam", "= 100 / lam"),
        ("no lambda", "= lam", "= 1"),
        ("halved", "= lam", "= lam / 2"),
        ("squared", "= lam", "= lam**2"),
        ("mean for sum", ".sum()", ".mean()"),
    ],
    "write-conjugate-gradients": [
        ("steepest descent", " + (remainder @ remainder) / old * direction", ""),
        ("ratio upside down", "(remainder @ remainder) / old", "old / (remainder @ remainder)"),
        ("lost sign", "remainder - a", "remainder + a"),
    ],
    "write-validation": [
        ("learns from the held images", "data[~held]", "data"),
        ("counts the other images", "data[held]", "data[~held]"),
        ("last fold only", "total +=", "total ="),
        ("no lambda", "], lam)", "])"),
        ("always five folds", "% folds", "% 5"),
        ("folds in blocks", "% folds", "* folds // len(data)"),
    ],
    "capstone": [
        (
            "stops when J rises",
            "theta = theta - step_size * gradient(theta, Z, labels, lam)",
            "new = theta - step_size * gradient(theta, Z, labels, lam); "
            "theta = min(theta, new, key=lambda t: objective(t, Z, labels, lam))",
        ),
        ("softmax overflows", " - scores.max(axis=1, keepdims=True)", ""),
        ("the loss overflows", " - s.max(axis=1, keepdims=True)", ""),
        ("no penalty in the gradient", " + lam * theta", ""),
        ("borrows softmax", "= softmax(", "= rc.softmax("),
        ("always 2,000 steps", "range(steps)", "range(2000)"),
    ],
    "peeking": [
        ("no refit", "rc.fit(train, best)", "rc.fit(train[~held], best)"),
        ("the first fifth", "% 5 == 0", "< len(train) / 5"),
        ("always the first", "min(lams, key=mistakes)", "lams[0]"),
        ("always the weakest", "min(lams, key=mistakes)", "min(lams)"),
        ("still chooses by the test set", ".theta, train[held])", ".theta, test)"),
        ("chooses by the training set", "rc.fit(train[~held], lam)", "rc.fit(train, lam)"),
        (
            "publishes the validation count",
            "rc.mistakes(rc.fit(train, best).theta, test)",
            "mistakes(best)",
        ),
    ],
    "zero-start": [
        ("all alike", "rng.normal(size=(outputs, inputs))", "np.ones((outputs, inputs))"),
        (
            "alike in rows",
            "rng.normal(size=(outputs, inputs))",
            "np.tile(rng.normal(size=inputs), (outputs, 1))",
        ),
        ("all positive", "rng.normal(", "rng.uniform("),
        ("scaled by outputs", "2 / inputs", "2 / outputs"),
        ("no root", "np.sqrt(2 / inputs)", "2 / inputs"),
        ("no two", "2 / inputs", "1 / inputs"),
        ("no biases", "np.column_stack([np.zeros(outputs), weights])", "weights"),
        ("nothing", "return np", "np"),
        ("another generator", "rng.normal(", "np.random.normal("),
        ("its own seed", "rng.normal(", "np.random.default_rng(0).normal("),
    ],
    "own-network": [
        ("a zero start", "np.sqrt(2 / 64) *", "0 *"),
        ("no mask", " * (h > 0)", ""),
        ("overflow", " - s.max(axis=1, keepdims=True)", ""),
        ("uphill", "tables[k] -=", "tables[k] +="),
        ("one epoch", "range(20)", "range(1)"),
        (
            "learns the held-back images",
            "    velocities = [0, 0]",
            "    velocities, images, labels = [0, 0], train.images, train.labels",
        ),
        (
            "borrows the package",
            "    velocities = [0, 0]",
            "    velocities, _ = [0, 0], nn.Network(nn.Dense(64, 10))",
        ),
        ("returns one table", "return tables", "return tables[0]"),
    ],
}
NAMED = [(label, *slip) for label, x in CODE_EXERCISES.items() for slip in x.check.slips]
for label, right, wrong, advice in NAMED:  # Part III lists its own
    SLIPS.setdefault(label, []).append((advice, right, wrong))


def test_every_code_exercise_is_covered():
    starters = sum(source_of(chapter).count("{starter}") for chapter in CHAPTERS)
    assert len(CODE_EXERCISES) == starters
    assert SLIPS.keys() == CODE_EXERCISES.keys()


@pytest.mark.parametrize("label", CODE_EXERCISES)
def test_the_solution_passes_and_the_starter_fails(label):
    assert verdict(label, CODE_EXERCISES[label].solution).passed
    assert not verdict(label, CODE_EXERCISES[label].starter).passed


@pytest.mark.parametrize(
    ("label", "right", "wrong"),
    [
        pytest.param(label, right, wrong, id=f"{label}: {name}")
        for label, slips in SLIPS.items()
        for name, right, wrong in slips
    ],
)
def test_a_slip_is_caught(label, right, wrong):
    caught = verdict(label, edited(label, right, wrong))
    assert not caught.passed
    assert "NameError" not in str(caught.rows)
    assert all(x[3] in caught.advice for x in NAMED if x[:3] == (label, right, wrong))
