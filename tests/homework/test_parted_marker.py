"""Parted into calling and judging, the marker still gives the book's verdicts."""

import ast
import doctest
import json
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.extra.numpy import array_shapes, arrays

from book.exercises.cases import verdict_on
from book.homework.code_task import CodeTask
from book.homework.sandbox import Run
from book_runtime.homework.examples import prints_alike
from book_runtime.homework.results import decoded, encoded
from book_runtime.marker import Check
from tests.book.test_right_solutions import OTHER_WAYS
from tests.book.test_wrong_solutions import SLIPS
from tests.support.classroom import ThisPython
from tests.support.code_exercises import CODE_EXERCISES, edited, verdict


@cache
def task(label):
    known = CODE_EXERCISES[label]
    examples = [
        (x.source, x.want) for x in doctest.DocTestParser().get_examples(known.examples)
    ]
    return CodeTask(label, known.starter, known.check, examples)


def parted(task, code):
    return task.judged(ThisPython().run(task.request(code)))


def examples_work(task, code):
    request = {"action": "examples", "code": code, "shown": task.shown}
    return ThisPython().run(request).ending == "done"


@pytest.mark.parametrize("label", CODE_EXERCISES)
def test_right_ways_pass_the_examples_and_the_marking(label):
    for way in OTHER_WAYS[label]:
        assert parted(task(label), edited(label, *way)).passed, way
        assert examples_work(task(label), edited(label, *way)), way


@pytest.mark.parametrize("label", CODE_EXERCISES)
def test_a_slip_gets_the_books_advice(label):
    for _, *slip in SLIPS[label][:2]:
        code = edited(label, *slip)
        ours, books = parted(task(label), code), verdict(label, code)
        assert (ours.passed, ours.summary, ours.advice) == (False, books.summary, books.advice)
        assert ours.rows[0] == books.rows[0]


@pytest.mark.parametrize("label", CODE_EXERCISES)
def test_the_examples_show_that_the_starter_is_not_yet_right(label):
    assert not examples_work(task(label), CODE_EXERCISES[label].starter)


@pytest.mark.parametrize(
    ("solution", "example", "right", "wrong"),
    [
        ("x / 3", ("f(1) == 1 / 3", "True"), "np.float32(x / 3)", "0.3333"),
        ("x * 1e-12", ("np.allclose(f(1), 1e-12)", "True"), "x / 1e12", "0"),
        ("x + 795009", ("f(1) > 0", "True"), "795010.0", "795009"),
        ("str(x)", ("print(f(1))", "1"), "'1'", "1"),
        ("np.array(['a', 'b'])", ("len(f(1))", "2"), "['a', 'b']", "['a', 'B']"),
        ("{'n': x, 'k': {2}}", ("len(f(1))", "2"), "dict(k={2}, n=1.0)", "{'n': 2, 'k': {2}}"),
        ("np.ones(999)", ("f(1).size", "999"), "[1] * 999", "np.ones(999) * 1.001"),
    ],
)
def test_the_book_the_examples_and_the_marking_agree(solution, example, right, wrong):
    check = Check(["f"], f"def f(x): return {solution}", [example[0]], [], [])
    own = CodeTask("own", "", check, [example])
    for result, is_right in (right, True), (wrong, False):
        code = f"def f(x): return {result}"
        verdicts = (
            verdict_on(code, check).passed,
            examples_work(own, code),
            parted(own, code).passed,
        )
        assert verdicts == (is_right,) * 3, result


@pytest.mark.parametrize(
    "draw",
    [
        *["np.random.randn()", "np.random.default_rng().random()", "early.random()"],
        *["random.random()", "random.Random().random()", "random.SystemRandom().random()"],
        *["random.seed() or random.random()", "np.random.seed() or np.random.rand()"],
        *[
            "np.random.RandomState().rand()",
            "uuid.uuid4().int / 2**128",
            "os.urandom(4)[0] / 7",
        ],
    ],
)
def test_unseeded_code_gets_one_verdict_everywhere(draw):
    check = Check(["f"], "def f(): return 9.0, 9.0", ["np.random.rand(); f()"], [], [])
    code = "import os, random, uuid\nearly = np.random.default_rng()\n"
    code += f"def f(): return {draw}, {draw}"
    own = CodeTask("own", "", check, [])
    verdicts = verdict_on(code, check), verdict_on(code, check), parted(own, code)
    (returned,) = {dict(each.rows)["Returned"] for each in verdicts}
    assert len({*ast.literal_eval(returned)}) == 2
    assert np.random.default_rng().random() != np.random.default_rng().random()


def test_what_one_exercise_does_to_its_data_touches_no_other():
    spoiler = "train.labels.setflags(write=True)\ntrain.labels.sort()\n"
    solution = task("write-perceptron").check.solution
    assert parted(task("write-softmax"), spoiler + task("write-softmax").check.solution).passed
    assert parted(task("write-perceptron"), "assert train.labels[2] == 7\n" + solution).passed


def test_a_teachers_functions_travel_with_the_names_that_they_read():
    script = """
import math
def scaled(by):
    return lambda x, power=2: by * math.cos(x) ** power + offset
def count(n):
    return 0 if n < 1 else 1 + count(n - 1)
for offset in [0, 1]:
    apply(scaled(3), 1), apply(lambda x: x + offset, 2), apply(lambda x: x * 5, 3)
apply(count, 4)
"""
    solution = "def apply(f, x):\n    return f(x)"
    own = CodeTask("own", "", Check(["apply"], solution, [script], [], []), [])
    assert parted(own, solution).summary == "Right: it agrees with the solution on all 7 calls."
    assert not parted(own, solution + " + 1").passed


@pytest.mark.parametrize(
    "forged",
    [
        [],
        [None],
        [{"kind": "result"}],
        [{"kind": "result", "text": "[" * 100_000}],
        [{"kind": "result", "text": '[{"array": "", "kind": "O", "shape": []}, []]'}],
        [{"kind": "result", "text": '[{"array": "", "kind": "f", "shape": [1e9, 0]}, []]'}],
        [{"kind": "result", "text": "[NaN, []]"}],
        [{"kind": "failure", "advice": "", "rows": [1]}],
    ],
)
def test_nothing_that_the_browser_says_passes_or_stops_the_marking(forged):
    """Each forgery takes the place of one result, in a run that would otherwise pass."""
    own = task("write-backward")
    reports = ThisPython().run(own.request(own.check.solution)).reports
    honest = [each for each in reports if each["kind"] in ("calling", "result")]
    assert own.judged(Run("done", honest)).passed
    assert not own.judged(Run("failed", honest)).passed
    assert not own.judged(Run("done", honest + honest[-1:])).passed
    for place in 1, len(honest) - 1:
        for ending in "done", "failed":
            reports = honest[:place] + forged + honest[place + 1 :]
            assert not own.judged(Run(ending, reports)).passed


@settings(derandomize=True, max_examples=60, deadline=None)
@given(arrays("f8", array_shapes(min_dims=0, min_side=0)) | arrays("i4", 3) | arrays("?", 2))
def test_an_array_leaves_the_browser_unchanged(array):
    back, (listed,) = decoded(json.loads(json.dumps(encoded((array, [array.tolist()])))))
    assert (back.shape, back.dtype.kind) == (array.shape, array.dtype.kind)
    np.testing.assert_array_equal(back, array)
    np.testing.assert_array_equal(listed, array.tolist())


@pytest.mark.parametrize(
    ("printed", "wanted", "is_alike"),
    [
        ("75.0", "75", True),
        ("np.True_ np.float64(0.5)", "True 0.5", True),
        ("[-0.0, 1.0]", "[0. 1.]", True),
        ("[[1 2]]", "[1 2]", False),
        ("0.70", "0.69", False),
        ("[nan]", "[0.]", False),
        ("", "0", False),
        ("0.0", "1e-12", False),
    ],
)
def test_what_an_example_prints_is_compared_number_by_number(printed, wanted, is_alike):
    assert prints_alike(printed, wanted) == is_alike
