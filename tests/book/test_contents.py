import re
from collections import Counter

import numpy as np
import pytest
from myst_nb.core.read import read_myst_markdown_notebook

import reader_core as rc
from book.content.source_listing import listing
from book_runtime.prelude import given
from tests.support.code_exercises import CODE_EXERCISES
from tests.support.explorables import PAGE_OF
from tests.support.hosting import CHAPTERS, NOTEBOOKS, ROOT, source_of


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_ends_with_a_summary_and_at_least_three_exercises(chapter):
    text, exercises = source_of(chapter).split("\n## Things to try\n")
    assert text.split("\n## ")[-1].startswith("What to remember")
    assert exercises.count("{exercise}") >= 3


def test_every_term_that_a_chapter_defines_is_in_the_glossary():
    text = "".join(map(source_of, NOTEBOOKS))
    defined = re.findall(r"\{define\}`(?:[^`]*<)?([^`>]*)>?`", text)
    entries = re.findall(r"(?m)^(\S.*)\n  \S", source_of("reference/glossary"))
    assert sorted(defined) == sorted(entries)
    assert len(entries) > 50


def test_there_are_enough_exercises_of_each_kind():
    kinds = Counter(re.findall(r":kind: (.*)", "".join(map(source_of, CHAPTERS))))
    assert kinds.total() >= 40
    assert kinds["code"] >= 12
    assert min(kinds.values()) >= 3


def test_the_test_labels_have_no_say_in_the_choice_of_lambda():
    cells = read_myst_markdown_notebook(source_of("chapters/12-lambda")).cells
    code = {cell.metadata.get("name"): cell.source for cell in cells}
    train, test = rc.load_optdigits()
    shuffled = rc.Dataset(test.images, np.random.default_rng(0).permutation(test.labels))
    honest, spoilt = ({"np": np, "rc": rc, "train": train, "test": t} for t in (test, shuffled))
    for names in (honest, spoilt):
        exec("\n".join(code[name] for name in ["six-readers", "validate", "the-test"]), names)
    assert honest["chosen"] == spoilt["chosen"] == 0.1
    assert np.array_equal(honest["final"], spoilt["final"])
    assert honest["count"] == 86 < spoilt["count"]


def test_a_network_that_forgets_its_mask_learns_something_at_first():
    exec(CODE_EXERCISES["forgotten-mask"].starter, names := given())
    nn, few = names["nn"], names["train"][:500]
    model = nn.Network(nn.Dense(64, 20), nn.ReLU(), nn.Dense(20, 10))
    theta = model.initial(seed=0)
    for _ in range(50):
        slope = model.objective_and_gradient(theta, few, lam=0)[1]
        first, _, second = model.tables(theta)
        slope[: first.size] = names["first_gradient"](
            first, second, few.images, few.labels
        ).flat
        theta = theta - 2e-4 * slope
    assert model.mistakes(theta, few) < len(few) / 2


def test_every_explorable_figure_has_its_view_and_its_value_test():
    assert {view.stem for view in ROOT.glob("docs/_web/figures/*.tsx")} == PAGE_OF.keys()
    tests = "".join(file.read_text() for file in ROOT.glob("tests/browser/test_*.py"))
    assert set(re.findall(r'(?<!\.)work\("([\w-]+)"\)', tests)) == PAGE_OF.keys()


def test_the_source_page_prints_every_module():
    printed = re.findall(
        r"literalinclude\} \S*reader_core/(\S+)", source_of("reference/source")
    )
    package = ROOT / "reader_core"
    modules = {file.relative_to(package).as_posix() for file in package.rglob("*.py")}
    assert set(printed) == {name for name in modules if "__init__" not in name} - {"plots.py"}


def test_the_listings_have_no_tricks():
    listings = [
        listing(*arguments.split(maxsplit=1))
        for chapter in CHAPTERS
        for arguments in re.findall(r"\{printed\} (.*)", source_of(chapter))
        if not arguments.startswith("solver")
    ]
    assert listings
    for code in listings:
        assert not re.search(r'out=|\.take|errstate|LARGEST|^@|->|"""', code, re.M), code
