import re
from collections import Counter

import numpy as np
import pytest
from myst_nb.core.read import read_myst_markdown_notebook

import reader_core as rc
from tests.hosting import CHAPTERS, ROOT


def source(chapter):
    return (ROOT / f"docs/{chapter}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_ends_with_at_least_three_exercises(chapter):
    last_section = source(chapter).split("\n## ")[-1]
    assert last_section.startswith("Things to try")
    assert last_section.count("{exercise}") >= 3


def test_there_are_enough_exercises_of_each_kind():
    kinds = Counter(re.findall(r":kind: (.*)", "".join(map(source, CHAPTERS))))
    assert kinds.total() >= 40
    assert kinds["code"] >= 12
    assert min(kinds.values()) >= 3


def test_the_test_labels_have_no_say_in_the_last_chapters_reader():
    cells = read_myst_markdown_notebook(source("chapters/12-lambda")).cells
    code = {cell.metadata.get("name"): cell.source for cell in cells}
    train, test = rc.load_optdigits()
    shuffled = rc.Dataset(test.images, np.random.default_rng(0).permutation(test.labels))
    honest, spoilt = ({"np": np, "rc": rc, "train": train, "test": t} for t in (test, shuffled))
    for names in (honest, spoilt):
        exec("\n".join(code[name] for name in ["six-readers", "validate", "the-test"]), names)
    assert honest["chosen"] == spoilt["chosen"] == 0.1
    assert np.array_equal(honest["final"], spoilt["final"])
    assert honest["count"] == 86 < spoilt["count"]
