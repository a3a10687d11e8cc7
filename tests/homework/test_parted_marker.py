"""Parted into calling and judging, the marker still gives the book's verdicts."""

import doctest
import json
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.extra.numpy import array_shapes, arrays

from book.homework.code_task import CodeTask
from book.homework.sandbox import Run
from book_runtime.homework.examples import prints_alike
from book_runtime.homework.results import decoded, encoded
from book_runtime.homework.rules import is_plain
from book_runtime.jobs import perform
from book_runtime.marker import Check
from tests.book.test_right_solutions import OTHER_WAYS
from tests.book.test_wrong_solutions import SLIPS
from tests.support.code_exercises import CODE_EXERCISES, edited, verdict


class ThisPython:
    """Stands in for the browser. The code that it runs is the tests' own."""

    def run(self, request, seconds=None):
        reports = self.reports = []
        perform(json.dumps(request), lambda report: reports.append(json.loads(report)))
        return Run(reports[-1]["outcome"], reports)


@cache
def task(label):
    known = CODE_EXERCISES[label]
    examples = [
        (x.source, x.want) for x in doctest.DocTestParser().get_examples(known.examples)
    ]
    return CodeTask(label, known.starter, known.check, examples)


def parted(task, code):
    return task.mark(code, ThisPython(), 0)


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
    own, box = task("write-backward"), ThisPython()
    assert own.mark(own.check.solution, box, 0).passed
    honest = [each for each in box.reports if each["kind"] == "result"]
    assert own.judged(Run("done", honest)).passed
    assert not own.judged(Run("failed", honest)).passed
    assert not own.judged(Run("done", honest + honest[:1])).passed
    for place in 0, len(honest) - 1:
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
    ],
)
def test_what_an_example_prints_is_compared_number_by_number(printed, wanted, is_alike):
    assert prints_alike(printed, wanted) == is_alike


def test_only_code_that_can_change_its_python_needs_a_new_one_after_it():
    assert all(is_plain(each.solution) for each in CODE_EXERCISES.values())
    changers = ["np.exp = abs", "del rc.fit", "setattr(np, 'e', 3)", "np.__dict__.clear()"]
    changers += ["import sys", "from os import remove", "__import__('js')", "exec('1')"]
    assert [*filter(is_plain, changers)] == []
