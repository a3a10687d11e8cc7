"""Each of several functions earns its share, and the sheet's files reach all of them."""

import pytest

from book.homework.code_task import CodeTask
from book.homework.marks import Attempt, Part
from book.homework.shares import shares_of
from book_runtime.marker import Check
from tests.homework.test_parted_marker import parted, task
from tests.support.classroom import ThisPython

F, G = "def f(x):\n    return 2 * x\n", "def g(x):\n    return x + 1\n"
STARTER = "def f(x): ...\ndef g(x): ..."
PAIR = CodeTask("pair", STARTER, Check(["f", "g"], F + G, ["g(f(1)); f(g(5))"], [], []), [])
BROKEN = "def f(x):\n    return 1 / 0\n"


@pytest.mark.parametrize(
    ("code", "passed"),
    [
        (F + G, [True, True]),
        (F.replace("2", "3") + G, [False, True]),
        (G, [False, True]),
        (F, [True, False]),
        (BROKEN + G, [False, True]),
        # Lines that try the functions out are passed over, unless a function needs them.
        (BROKEN + G + "x = f(1)\nprint(x)", [False, True]),
        (BROKEN + G + "def main(): f(1)\nif True: main()", [False, True]),
        (F + "ONE = f(0.5)\ndef g(x): return x + ONE", [True, True]),
        (F + "a = []\na.append(f(0.5))\ndef g(x): return x + a[0]", [True, True]),
        (F + "def up():\n global a; a = f(0.5)\nup()\ndef g(x): return x + a", [True, True]),
        (F + "f.a = 1\ndef g(x): return x + f.a", [True, True]),
        (F + "def g(x): return x\nold = g\ng = lambda x: old(x) + 1", [True, True]),
        (F + "def g(x:", [False, False]),
    ],
)
def test_one_function_does_not_cost_another(code, passed):
    assert [parted(share, code).passed for share in PAIR.shares] == passed


def test_only_what_the_student_writes_earns_a_share():
    assert [x.title for x in task("write-dropout").shares] == ["dropout", "dropout_backward"]
    assert task("tanh-layer").shares == [task("tanh-layer")]
    helper = "def h(x):\n    return x\n"
    described = helper.replace("    ", "    'Given.'\n    ")
    assert shares_of(described + STARTER, helper + F + G, {*"fgh"}) == [["f"], ["g"]]
    assert len({each.digest for each in [PAIR, *PAIR.shares]}) == 3


def test_the_functions_divide_only_the_codes_points():
    thirds = [Part("code", x, "", weight=1 / 3) for x in ("right", "wrong", "right")]
    problem = type("Problem", (), {"points": 6})
    attempt = Attempt(problem, None, [*thirds, Part("text", "to read", "Since")], "")
    assert (attempt.mark, attempt.to_read) == (2, 3)


def test_no_code_changes_the_files_that_other_calls_see():
    solution = "def f(name):\n    return open(name).read()\n"
    check = Check(["f"], solution, ["f('a.txt'); f('a.txt')"], [], [])
    examples = [("f('a.txt') == open('a.txt').read()", "True")] * 2
    own, other = (CodeTask("own", "", check, examples, {"a.txt": x}) for x in (b"one", b"two"))
    spoiler = """
import os
assert os.listdir() == ["a.txt"]
open("a.txt", "w").write("mine"), open("left", "w").close()
def f(name):
    text = open(name).read()
    os.remove(name)
    return text
"""
    for each in own, other:
        assert parted(each, spoiler).passed
        shown = {"action": "examples", "shown": each.shown, "files": each.packed_files}
        assert ThisPython().run(shown | {"code": spoiler}).ending == "done"
    assert not parted(other, "def f(name): return 'one'").passed
    assert own.digest != other.digest
    assert "only the sheet's files: a.txt" in parted(own, "def f(x): open('b')").advice
