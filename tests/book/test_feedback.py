"""A failure says what went wrong, in a form that the student can run again."""

import numpy as np
import pytest

from book_runtime.marker.transcript import written
from book_runtime.marker.values import same
from book_runtime.prelude import given
from tests.support.code_exercises import CODE_EXERCISES, edited, verdict


@pytest.mark.parametrize(
    ("label", "old", "new", "advice"),
    [
        ("write-scores", "return ", "", "returned None"),
        ("write-scores", "biases + images @ weights.T", "...", "still returns “...”"),
        (
            "write-scores",
            "biases + images @ weights.T",
            "(biases + images @ weights.T).T",
            "transpose",
        ),
        (
            "write-scores",
            "biases + images @ weights.T",
            "biases",
            "shape (3,), where an array of shape (2, 3)",
        ),
        (
            "write-scores",
            "def scores(theta, images)",
            "def scores(theta, images, n)",
            "scores(theta, images)",
        ),
        ("write-scores", "def scores", "def score", "no function called scores"),
        (
            "write-scores",
            "return biases + images @ weights.T",
            "return 3 * (biases + images @ weights.T)",
            "3 times",
        ),
        (
            "write-loss",
            "np.log(np.exp(lowered).sum(axis=1)) - lowered[rows, labels]",
            "np.log(rc.softmax(scores)[rows, labels])",
            "sign",
        ),
        (
            "write-loss",
            "np.log(np.exp(lowered).sum(axis=1)) - lowered[rows, labels]",
            "-np.log10(rc.softmax(scores)[rows, labels])",
            "base-10",
        ),
        ("write-softmax", " - scores.max(axis=-1, keepdims=True)", "", "overflow"),
        (
            "write-objective",
            " + lam / 2 * np.sum(theta**2)",
            " + 0 * lam",
            "penalty looks missing",
        ),
        ("write-objective", "lam / 2", "lam", "twice as strong"),
        ("write-objective", "lam / 2", "1 / 2", "never uses its argument lam"),
        ("write-gradient", "lam * theta", "0 * lam", "penalty looks missing"),
        (
            "write-gradient",
            "residuals.T @ data.inputs",
            "residuals.T @ ...",
            "shapes do not fit",
        ),
        ("write-descent", "(theta, data, lam)", "(theta, train, lam)", "uses train"),
        ("write-descent", "range(steps)", "range(steps - 1)", "one short"),
        ("write-descent", "theta - step_size", "theta + step_size", "uphill"),
        ("write-scores", "biases +", "biases + 1e-4 +", "very nearly right"),
        ("write-mini-batches", "lam * share", "share", "one_epoch never uses its argument lam"),
        ("vanishing-product", "np.sum(", "np.mean(", "mean over the images"),
        ("column-labels", "int(np.sum(", "str(np.sum(", "returned a str, where one number"),
        (
            "write-check",
            "    return",
            "    theta += h\n    return",
            "leave theta as it found it",
        ),
        ("peeking", "return best, ", "return ", "return 2 results"),
    ],
)
def test_the_slip_is_named(label, old, new, advice):
    assert advice in verdict(label, edited(label, old, new)).advice


def test_no_slip_is_invented():
    assert verdict("write-objective", edited("write-objective", "**2", "**4")).advice == ""


@pytest.mark.parametrize(
    "code",
    [
        "def objective(theta, data, lam):\n    return rc.objective(theta, data, lam)",
        "objective = rc.objective",
        "from reader_core.loss import objective as J\nobjective = lambda *args: J(*args)",
        "objective = lambda t, d, lam: getattr(rc, 'penalty')(t, lam) + sum(rc.losses(t, d))",
    ],
)
def test_the_package_may_not_do_the_exercise(code):
    result = verdict("write-objective", code)
    assert not result.passed
    assert "Write that part yourself" in result.advice


def test_an_error_shows_the_students_own_line(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text("def objective(theta, data, lam):\n    return rc.losses(theta.T, data)\n")
    code = compile(file.read_text(), file, "exec")
    rows = dict(verdict("write-objective", code).rows)
    assert rows["Your line 2"] == "return rc.losses(theta.T, data)"
    assert "transposed" in rows["Error"]


@pytest.mark.parametrize("label", CODE_EXERCISES)
def test_the_call_that_is_shown_can_be_run_and_gives_what_was_expected(label):
    exercise = CODE_EXERCISES[label]
    lazy = "".join(f"def {name}(*args): return 0.123\n" for name in exercise.check.names)
    rows = dict(verdict(label, lazy).rows)
    lines, _, call = rows["Call"].rpartition("\n")
    exec(f"{exercise.solution}\n{lines}", names := given())
    result = written(eval(call, names))
    is_judged = label in ("zero-start", "inverted-c")  # and not compared
    assert is_judged or result == rows["Expected"]
    assert label == "zero-start" or rows["Returned"] == "0.123"  # that one must draw first


def test_in_a_large_table_the_worst_entry_is_pointed_out():
    code = edited("write-gradient", "lam * theta", "lam * theta + np.eye(10, 65, 64)")
    entry = dict(verdict("write-gradient", code).rows)["Worst entry"].split()
    assert entry[:2] == ["[0,", "64]"]
    assert float(entry[3].rstrip(",")) - float(entry[-1]) == pytest.approx(1, abs=1e-5)


def test_numpys_settings_do_not_change_a_verdict():
    with np.errstate(all="raise"), np.printoptions(precision=1):
        assert verdict("write-softmax", CODE_EXERCISES["write-softmax"].solution).passed


def test_a_call_whose_names_were_set_together_can_be_pasted():
    solution = CODE_EXERCISES["forgotten-mask"].solution
    only_small = solution + "\nright = first_gradient\n"
    only_small += "first_gradient = lambda *args: right(*args) * (len(args[2]) < 20)"
    label, call = verdict("forgotten-mask", only_small).rows[0]
    assert (label, call.count("few = ")) == ("Call", 1)
    exec(f"{solution}\n{call}", given())


@pytest.mark.parametrize(
    ("route", "entry"),
    [
        (
            "nn.Network(nn.Dense(64, 10)).loss_and_gradient(theta.ravel(), x, y, 1)",
            "gradient",
        ),
        ("next(rc.descend(data, lam or 1))", "objective_and_gradient"),
        ("[*nn.train(nn.Network(nn.Dense(64, 10)), data, 1)]", "gradient"),
    ],
)
def test_every_route_to_the_packages_answer_is_refused(route, entry):
    code = f"def gradient(theta, data, lam):\n    x, y = data.images, data.labels\n    {route}"
    assert f"leads to the package's {entry}" in verdict("write-gradient", code).advice


@pytest.mark.parametrize(
    ("result", "expected", "is_same"),
    [
        (0, 1e-14, False),
        (1.0000001e-14, 1e-14, True),
        (1e-17, 0.0, True),
        (1e-9, 0.0, False),
        (7_056_009, 7_056_010, False),
        (7_056_009, 7_056_010.0, False),
        (7_056_009.9, 7_056_010, False),
        ([1, 10**30], [1, 10**30 + 1], False),
        (0.29 * 100, 29, True),
        (np.float32(1000.00006), 1000.0, True),
        (1, True, True),
        ("1.0", "1", False),
        (np.str_("a"), "a", True),
        (("a", 0.1 + 0.2), ["a", 0.3], True),
        (np.ones(2), "a", False),
        (None, None, True),
        (np.inf, np.inf, True),
    ],
)
def test_what_counts_as_the_same_answer(result, expected, is_same):
    assert same(result, expected) == is_same
