"""The page's Python, run here without the page."""

import json

import numpy as np
import pytest

from book.exercises.cases import as_sealed
from book_runtime import jobs
from book_runtime.screen import MOST_CHARACTERS, MOST_PICTURES
from tests.support.code_exercises import CODE_EXERCISES


@pytest.fixture(autouse=True)
def fresh_chapter():
    jobs.chapter.after.clear()
    with np.printoptions(), np.errstate():
        yield


def perform(**request):
    reports = []
    jobs.perform(json.dumps(request), lambda report: reports.append(json.loads(report)))
    return reports


def run(*codes):
    cells = [{"name": f"c{n}", "code": code} for n, code in enumerate(codes)]
    return perform(action="run", cells=cells)


def only(kind, reports):
    return [report for report in reports if report["kind"] == kind]


def text(reports, kind="text"):
    return "".join(report["text"] for report in only(kind, reports))


def test_earlier_cells_run_silently_and_once():
    cells = "a = 1\nprint('first')\nshow_image([0])", "b = 2", "a + 1"
    first, second = run(*cells), run(*cells)
    assert text(first) == text(second) == "2\n"
    assert not only("image", first)
    assert "“c0”" in text(first, "status")
    assert "“c0”" not in text(second, "status")


def test_a_cell_that_defines_a_layer_is_not_run_again():
    cells = "class A:\n    def f(self): return 1\na = A()", "A.g = A.f\nA.f = None"
    run(*cells)
    again = run(cells[0], "a.f(), isinstance(a, A), hasattr(a, 'g')")
    assert (text(again), "“c0”" in text(again, "status")) == ("(1, True, False)\n", False)


def test_running_again_gives_the_same_result():
    cells = "import numpy as np\na = np.zeros(1)", "a += 1\nprint(a)"
    assert [text(run(*cells)) for _ in range(3)] == ["[1.]\n"] * 3


def test_a_later_cell_does_not_disturb_an_earlier_one():
    assert text(run("a = 1", "print(a)", "a = 2 * a\nb = a\nb")) == "2\n"
    assert text(run("a = 1", "print(a)")) == "1\n"
    assert "NameError" in text(run("a = 1", "print(b)"), "error")


def test_an_edit_to_an_earlier_cell_takes_effect():
    assert [text(run(f"a = {n}", "b = a", "b")) for n in (1, 2)] == ["1\n", "2\n"]


def test_a_cell_sees_the_latest_run_of_a_random_one():
    draw = "import random\na = random.random()\nprint(a)"
    for _ in range(2):
        assert text(run(draw)) == text(run(draw, "b = a", "b"))


def test_an_earlier_function_sees_this_cells_names():
    assert text(run("a = 1\ndef f(): return a", "a = 2\nf()")) == "2\n"


def test_a_generator_is_made_afresh():
    assert [text(run("g = (n for n in [7])", "next(g)")) for _ in range(2)] == ["7\n"] * 2


def test_a_broken_earlier_cell_is_named_for_a_link():
    reports = run("a = 1", "spare = (", "a")
    assert [notice["cell"] for notice in only("notice", reports)] == ["c1"]
    assert "SyntaxError" in text(reports, "error")


@pytest.mark.parametrize(
    "cells",
    [
        ("rng = np.random.default_rng(0)", "a = rng.random()", "print(rng.random())"),
        ("np.random.seed(1)", "np.random.rand()", "print(np.random.rand())"),
        ("import random\nrandom.seed(1)", "a = 1", "print(random.random())"),
        ("a = np.ones((2, 3), order='F')", "b = a[::-1, 1:]", "b += 1\nprint(a)"),
        ("a = np.ones(4)[::2]\nb = [a, a[1:]]", "b[1] += 1\nprint(a)"),
        ("import sys\nout = sys.stdout", "print(1, file=out)"),
        ("a = []\nb = a", "b.append(1)\nprint(a)"),
        ("def f(seen=[]):\n    seen.append(1)\n    return seen", "print(f())"),
        ("f = (lambda seen: lambda: seen.append(1) or seen)([])", "print(f())"),
        ("class A:\n    n = 0", "A.n += 1\nprint(A.n)"),
        (
            "np.set_printoptions(precision=2)",
            "print(np.ones(1) / 3)\nnp.set_printoptions(precision=5)",
        ),
        (
            "import reader_core as rc\nx = rc.load_optdigits()[0].images[3]",
            "print(x.flags.writeable)",
        ),
    ],
)
def test_every_run_gives_what_a_script_would(cells, capsys):
    cells = ("import numpy as np", *cells)
    ours = [text(run(*cells)) for _ in range(3)]
    exec("\n".join(cells), {})
    assert ours == [capsys.readouterr().out] * 3


def test_unseeded_random_numbers_differ_from_run_to_run():
    assert len({text(run("import numpy as np", "np.random.rand()")) for _ in range(3)}) == 3


def test_a_finished_loop_is_not_run_again():
    cells = "walk = (n for n in range(3))\nlast = max(walk)", "last"
    run(*cells)
    assert "“c0”" not in text(run(*cells), "status")


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("print(“a”)", "curly quotes"),
        ("if True:\n\xa0\xa0\xa0\xa0a = 1", "no-break"),
        ("a =\xa01", "no-break"),
        (">>> 1 + 1\n2", "Delete the >>>"),
        ("%pip install torch", "Nothing can be installed"),
        ("!pip install torch", "Nothing can be installed"),
        ("%time 1", "only in a notebook"),
        ("a = 2 − 1", "typeset sign"),
        ("import io, sys\nsys.stdin = io.StringIO()\ninput()", "no keyboard"),
        ("import no_such_module", "has NumPy, reader_core"),
        ("1 + ...", "starter's “...”"),
    ],
)
def test_a_beginners_error_gets_advice(code, advice, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)  # so as to have the real one put back
    assert advice in text(perform(action="try", code=code), "notice")


def test_a_traceback_holds_only_the_students_lines():
    code = "try:\n    json.loads('{')\nexcept ValueError as e:\n    raise KeyError from e"
    error = text(run("import json", code), "error")
    files = [line.strip() for line in error.splitlines() if "File" in line]
    assert files == [f'File "<cell c1>", line {n}, in <module>' for n in (2, 4)]


def test_exit_ends_only_the_run():
    assert run("raise SystemExit")[-1]["outcome"] == "failed"


def test_closing_the_output_does_not_spoil_the_next_run():
    run("import sys\nsys.stdout.close()")
    assert run("print(1, flush=True)")[-1]["outcome"] == "done"


def test_output_is_cut_off_but_an_error_still_shows():
    reports = run("for _ in range(5000): print(12345); show_image([0])\n1 / 0")
    assert len(text(reports)) == MOST_CHARACTERS
    assert len(only("image", reports)) == MOST_PICTURES
    assert len(only("notice", reports)) == 2
    assert "ZeroDivisionError" in text(reports, "error")


def check(code):
    examples = as_sealed(CODE_EXERCISES["write-scores"].check)
    return perform(action="check", code=code, examples=examples)


def test_what_a_function_prints_is_shown_and_not_marked():
    reports = check("def scores(t, x):\n    print('here')\n    return t[:, 0] + x @ t[:, 1:].T")
    assert set(text(reports).split()) == {"here"}
    assert reports[-1]["outcome"] == "passed"


def test_a_check_sees_nothing_of_an_earlier_attempt():
    attempts = [check(code) for code in [CODE_EXERCISES["write-scores"].solution, ""]]
    assert [reports[-1]["outcome"] for reports in attempts] == ["passed", "failed"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("show_image(np.eye(2), 7)", {"values": [1, 0, 0, 1], "title": "7", "limit": None}),
        ("show_weights([9, 1, -2, 0, 0])", {"values": [1, -2, 0, 0], "limit": 2}),
        ("show_weights(np.ones((2, 5)))", {"theta": [[1] * 5] * 2}),
        ("show_weights(np.ones((2, 2)))", {"values": [1] * 4}),
        ("show_curve([3, np.inf, 5])", {"x": [0, 1, 2], "ys": [[3, None, 5]]}),
        ("show_curve([100, 0, -1], log=True)", {"ys": [[2, None, None]]}),
        ("show_curve([4], {'a': [1], 'b': [2]})", {"ys": [[1], [2]], "names": ["a", "b"]}),
        (
            "show_curve([1e6 + 1, 1e6 + 3])",
            {"y_axis": {"label": "y − 1e+06", "domain": [1, 3]}},
        ),
        ("show_curve([2e9])", {"y_axis": {"label": "y, in units of 1e+09", "domain": [1, 3]}}),
    ],
)
def test_pictures(code, expected):
    *_, picture, _ = perform(action="try", code=code)
    assert {name: picture[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("show_image(train.images[:4])", "shape (4, 64) is not one square picture"),
        ("show_image([])", "not one square picture"),
        ("show_weights([np.nan])", "NaN"),
        ("show_curve([1, 2], [1])", "equally long"),
        ("show_curve([])", "needs a finite value"),
        ("show_curve([0], log=True)", "positive"),
        ("show_curve(np.zeros(10**6))", "at most 100,000 points"),
    ],
)
def test_a_refusal_names_its_cause(code, words):
    assert words in text(perform(action="try", code=code), "error")
