"""Whatever the task's words allow is right. These attempts are model-written."""

import pytest

from tests.support.code_exercises import CODE_EXERCISES, edited, verdict

# For each exercise: a piece of the model solution, and another right way to write it.
OTHER_WAYS = {
    "write-scores": [
        ("images @ weights.T", "images.astype('f4') @ weights.T.astype('f4')"),
        ("biases + images @ weights.T", "[list(theta @ [1, *x]) for x in images]"),
        ("images @ weights.T", "np.einsum('kj,nj->nk', weights, images)"),
    ],
    "nearest-mean": [
        ("-(mean @ mean) / 2, mean", "-(mean @ mean), 2 * mean"),
        ("return theta", "return theta - theta[0]"),
    ],
    "column-labels": [
        ("np.ravel(labels)", "labels.squeeze()"),
        ("int(np.sum(", "float(np.count_nonzero("),
    ],
    "write-softmax": [
        ("    return", "    print(powers.shape)\n    return"),
        ("    powers =", "    scores -= scores.max(axis=-1, keepdims=True)\n    powers ="),
        ("scores.max(", "np.logaddexp.reduce(scores, "),
    ],
    "write-loss": [
        (
            "return np.log(np.exp(lowered).sum(axis=1)) - lowered[rows, labels]",
            "return [np.logaddexp.reduce(s) - s[y] for s, y in zip(scores, labels)]",
        ),
        ("lowered[rows, labels]", "lowered[rows, labels]\n\ntrain = train[:10]\nrc = None"),
    ],
    "hidden-epsilon": [
        (
            "np.log(np.exp(lowered).sum()) - lowered[label]",
            "np.logaddexp.reduce(scores) - scores[label]",
        ),
        ("np.log(np.exp(lowered).sum())", "-np.log(rc.softmax(scores).max())"),
    ],
    "write-objective": [
        ("np.sum(theta**2)", "np.linalg.norm(theta) ** 2"),
        # To compare one's function with the package's is not to call it.
        ("theta**2)", "theta**2)\n\nprint(rc.objective(np.zeros(650), train))"),
    ],
    "raw-pixels": [
        (
            "return rc.probabilities(theta, scans / 16)",
            "scans /= 16\n    return rc.softmax(rc.scores(theta, scans))",
        ),
        (
            "return rc.probabilities(theta, scans / 16)",
            "theta[:, 1:] /= 16\n    return rc.probabilities(theta, scans)",
        ),
    ],
    "write-perceptron": [
        ("guess != y", "True"),
        ("np.argmax(theta @ z)", "rc.predict(theta, z[1:])"),
    ],
    "vanishing-product": [
        ("s = s - s.max(axis=1, keepdims=True)", "s -= np.logaddexp.reduce(s, 1)[:, None]"),
        ("s[np.arange(len(data)), data.labels]", "(s * np.eye(10)[data.labels]).sum(1)"),
    ],
    "write-gradient": [
        ("np.eye(data.n_classes)", "np.eye(10)"),
        ("residuals.T @ data.inputs", "sum(map(np.outer, residuals, data.inputs))"),
    ],
    "write-check": [
        (
            "rise = function(theta + nudge) - function(theta - nudge)",
            "theta += nudge; rise = function(theta); "
            "theta -= 2 * nudge; rise -= function(theta); theta += nudge",
        ),
        ("h=1e-5", "h=1e-6"),
    ],
    "two-slips": [("np.eye(data.n_classes)[data.labels]", "data.one_hot")],
    "write-descent": [
        ("theta = theta - ", "theta -= "),
        ("rc.gradient(theta, data, lam)", "rc.objective_and_gradient(theta, data, lam)[1]"),
    ],
    "write-mini-batches": [
        ("theta = theta - ", "theta -= "),
        ("lam * share) / share", "0) / share + lam * theta"),
    ],
    "inverted-c": [
        ("alpha = lam", "return rc.objective(theta, data, lam) / lam"),
        ("alpha = lam", "return rc.objective(theta, data, lam) / len(data)"),
    ],
    "write-conjugate-gradients": [
        (
            "v, remainder = v + a * direction, remainder - a * bent",
            "v += a * direction\n        remainder -= a * bent",
        ),
        ("remainder - a * bent", "g - times(v + a * direction)"),
    ],
    "write-validation": [
        ("total = 0", "total = 0.0"),
        ("data[~held]", "rc.Dataset(data.images[~held], data.labels[~held])"),
        ("data[held]", "rc.Dataset(data.images[k::folds], data.labels[k::folds])"),
    ],
    "capstone": [
        (
            "softmax(Z @ theta.T)",
            "np.exp((s := Z @ theta.T) - np.logaddexp.reduce(s, 1)[:, None])",
        ),
        ("residuals.T @ Z", "(Z[::-1].T @ residuals[::-1]).T"),
    ],
    "peeking": [
        (
            "min(lams, key=mistakes)",
            "np.array(lams)[np.argmin([mistakes(each) for each in lams])]",
        ),
        ("min(lams,", "min(lams[::-1],"),  # the task does not say how to break a tie
        (
            "return best, rc.mistakes(rc.fit(train, best).theta, test)",
            "return [best, rc.mistakes(rc.fit(train, best).theta, test)]",
        ),
        ("train[held]", "rc.Dataset(train.images[::5], train.labels[::5])"),
    ],
    "write-momentum": [("theta = theta - ", "theta -= "), ("= 0", "= np.zeros_like(theta)")],
    "write-adam": [
        ("theta = theta - ", "theta -= "),
        ("slopes / first", "0.1 * slopes / (1 - 0.9 ** (_ + 1))"),
    ],
    "write-hidden": [
        ("np.maximum(0, u)", "np.where(u > 0, u, 0)"),
        ("np.maximum(0, u)", "(u + abs(u)) / 2"),
    ],
    "zero-start": [
        ("rng.normal(", "rng.uniform(-(3**0.5), 3**0.5, "),
        ("rng.normal(", "rng.choice([-1, 1], "),
        ("np.zeros(outputs)", "np.sqrt(2 / (1 + inputs)) * rng.normal(size=outputs)"),
    ],
    "write-backward": [
        (
            "np.column_stack([r.sum(axis=0), r.T @ x])",
            "sum(np.outer(a, [1, *b]) for a, b in zip(r, x))",
        ),
        ("slopes, r @ table[:, 1:]", "[slopes, (r @ table)[:, 1:]]"),
    ],
    "forgotten-mask": [
        ("(u > 0)", "(h > 0)"),
        ("(u > 0)", "(u >= 0)"),
        ("(u > 0)", "np.sign(h)"),
    ],
    "write-tanh": [("r * (1 - h**2)", "r / np.cosh(np.arctanh(h)) ** 2")],
    "write-backpropagation": [
        ("(x > 0)", "np.sign(x)"),
        ("np.concatenate(slopes)", "[g for each in slopes for g in each]"),
    ],
    "write-convolution": [
        (
            "return u",
            "return bias + np.einsum('nijab,ab->nij', "
            "np.lib.stride_tricks.sliding_window_view(framed, (3, 3), (1, 2)), weights)",
        ),
    ],
    "write-pooling": [
        (
            "maps.reshape(n, rows // 2, 2, columns // 2, 2).max(axis=(2, 4))",
            "np.max([maps[:, i::2, j::2] for i in (0, 1) for j in (0, 1)], axis=0)",
        ),
    ],
    "dead-units": [("np.sum(~is_ever_on)", "int((u.max(axis=0) <= 0).sum())")],
    "tanh-layer": [("r * (1 - h**2)", "r - r * h * h"), ("epochs=10", "epochs=12")],
    "learnt-bend": [("np.minimum(u, 0)", "u * (u < 0)"), ("table[0, 0]", "table")],
    "write-dropout": [("h * (chance >= rate)", "np.where(chance < rate, 0, h)")],
    "write-convolution-backward": [("np.ndindex(weights.shape)", "np.ndindex(3, 3)")],
    "write-filter-gradient": [("np.sum(r * ", "np.vdot(r, ")],
    "write-early-stopping": [("== patience", ">= patience"), ("break", "return best")],
    "distorted-validation": [("images[held]", "images[::5]"), ("np.concatenate", "np.vstack")],
    "leaky-scaling": [
        ("spread == 0", "spread < 1e-12"),
        ("spread == 0", "np.ptp(taught, axis=0) == 0"),
    ],
    "write-precision": [
        ("alarm[truth]", "alarm & truth"),
        ("found / truth.sum()", "alarm[truth].mean()"),
    ],
    "write-quotient-back": [("-r * a / b**2", "-(r / b) * (a / b)")],
    "picked-twice": [("return spread", "return np.eye(shape[0])[rows].T @ r")],
    "write-softmax-back": [
        ("p * (r - average)", "[(np.diag(a) - np.outer(a, a)) @ b for a, b in zip(p, r)]")
    ],
    "write-forward-mode": [("du * (u > 0)", "np.where(u <= 0, 0, du)")],
    "write-triples": [("np.full((K, K, K), 0.5)", "np.ones((K,) * 3, 'float32') / 2")],
    "write-top-few": [("np.argsort(scores)[-few:]", "scores >= sorted(scores)[-few]")],
    "write-attention": [("keys[: i + 1] @ query", "[query @ k for k in keys][: i + 1]")],
    "own-network": [
        ("default_rng(0)", "default_rng(5)"),
        ("+ slopes[k] / len(rows)", "+ slopes[k] / len(rows) + tables[k] / len(images)"),
        ("return tables", "return tuple(table.tolist() for table in tables)"),
        ("0.2 * (1 - epoch / 20)", "0.1 * min(1, 2 - epoch / 10)"),
    ],
}


def test_every_code_exercise_is_covered():
    assert OTHER_WAYS.keys() == CODE_EXERCISES.keys()


@pytest.mark.parametrize(
    ("label", "old", "new"),
    [(label, *way) for label, ways in OTHER_WAYS.items() for way in ways],
)
def test_another_right_way_passes(label, old, new):
    result = verdict(label, edited(label, old, new))
    assert result.passed, result
