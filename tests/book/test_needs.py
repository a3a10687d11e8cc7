import pytest

from book_runtime.needs import names_in, needed


@pytest.mark.parametrize(
    ("cells", "places"),
    [
        (["a = 1", "b = 2", "print(a)"], [0]),
        (["a = 1", "b = a", "c = 3", "b"], [0, 1]),
        (["a = 1", "a = 2\nprint(a)"], []),
        (["a = 1", "a = a + 1"], [0]),
        (["a = 1", "a += 1"], [0]),
        (["a = 1", "if False:\n    a = 2\nprint(a)"], [0]),
        (["a = 1", "for a in [2]:\n    print(a)"], []),
        (["a = 1", "for b in [2]:\n    a = b\n    print(a)"], []),
        (["a = 1", "for b in [2]:\n    a = a + b"], [0]),
        (["a = 1", "[a for a in [2]]"], []),
        (["a = [1]", "[a for a in a]"], [0]),
        (["[a for a in [2]]", "a"], []),
        (["a = 1", "lambda a: a"], []),
        (["a = 1", "def f(a=a): pass"], [0]),
        (["a = 1", "f'{a}'"], [0]),
        (["def f(): return a", "a = 1", "f()"], [0, 1]),
        (["def f():\n    a = 1", "a"], []),
        (["a = [1]", "a[0] = 2", "a.append(3)", "shuffle(a)", "a"], [0, 1, 2, 3]),
        (["a = [1]", "print(a)", "show_curve(a)", "a"], [0]),
        (["import os.path", "import math as m", "from os import sep", "os, m"], [0, 1]),
        (["from math import *", "pi"], [0]),
    ],
)
def test_the_last_cell_needs(cells, places):
    assert needed([names_in(cell) for cell in cells]) == places
