"""A fault fails the build, and a rebuild keeps nothing stale. The tests share their builds."""

import os
import re
import zlib
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from tests.support.small_book import NOTEBOOK, SmallBook, cell, complaints, exercise

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("strict")]

FIGURE = """
```{code-cell} ipython3
:tags: [hide-input, remove-output]
import matplotlib.pyplot as plt
fig, ax = plt.subplots()
```

```{book-figure} NAME
:alt: Bare axes.
:data: [1]
:large: [2]

Nothing yet.
```
"""
CONTENTS = "# A book\n```{toctree}\n:glob:\n:numbered: 1\n\nchapters/*\n```\n"
REPEATED = "# A page\n" + exercise("twice") + "\n(place)=\n## Here\n\n$$x$$ (sum)\n"
FAULTS = {
    "tex": ("# A page\n$\\frac{1}{$", "bad TeX"),
    "role-in-maths": ("# A page\n$x = {value}`1`$", "inside maths"),
    "reference": ("# A page\nSee [this](missing.md).", "not found"),
    "cell": (NOTEBOOK + cell("1 / 0"), "ZeroDivisionError"),
    "warning-in-a-cell": (NOTEBOOK + cell("import numpy\nnumpy.log(0.0)"), "stderr"),
    "value": (NOTEBOOK + cell("x = 1") + "{value}`unknown`", "'unknown' is not defined"),
    "claim": (NOTEBOOK + cell("x = 1") + "```{claim}\nassert x == 2\n```\n", "AssertionError"),
    "no-view": (NOTEBOOK + FIGURE.replace("NAME", "new"), "needs a view, _web/figures/new.tsx"),
    "no-cell": (
        NOTEBOOK + FIGURE.replace("NAME", "pad").replace("```{book", "Words.\n```{book"),
        "must follow",
    ),
    "no-form-in-a-notebook": (
        NOTEBOOK + cell("x = 1") + "\nWords.\n\n```{hlist}\n- a\n- b\n```\n",
        r"^(1[4-7]): WARNING: hlist has no form in a notebook",
    ),
    "other-numbers": (
        "# A page\n"
        + exercise("add")
        .replace("What is 2 + 2?", "```{answer} s\n2 + \\var{a}?\n```")
        .replace(">>> 2 + 2\n4\n", ">>> a = 2\n>>> s = 2 + a\n>>> print(s == 2 * a)\nTrue\n")
        .replace("True\n```\n", "True\n```\n```{numbers}\na = rng.integers(9)\n```\n"),
        r"s == 2 \* a\) is not True",
    ),
}


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    """Two parallel builds of a book with one fault to a page."""
    book = SmallBook(tmp_path_factory.mktemp("faulty"))
    book.write("docs/index.md", CONTENTS)
    pages = {name: page for name, (page, _) in FAULTS.items()} | dict.fromkeys("az", REPEATED)
    for name, page in pages.items():
        book.write(f"docs/chapters/{name}.md", page)
    first = book.build("html", "--jobs", "2")
    for name in ["cell", "warning-in-a-cell", "value", "claim", "no-view", "no-cell"]:
        (book.root / f"docs/chapters/{name}.md").unlink()  # so that the rest get to be written
    return first, book.build("html", "--jobs", "2")


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_fails_the_build(faulty, name):
    assert any(re.search(FAULTS[name][1], complaints(x, name), re.M) for x in faulty)


def test_building_again_does_not_forget_a_warning(faulty):
    assert "bad TeX" in complaints(faulty[1], "tex")


def test_a_label_on_two_pages_fails_a_parallel_build(faulty):
    for result in faulty:
        for label in ["twice", "place", "equation sum"]:
            assert f"duplicate label: {label} is also in chapters/a" in result.stdout


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    """A book is built; then its package changes and a chapter is renamed; then a label goes."""
    book = SmallBook(tmp_path_factory.mktemp("edited"))
    site, package = book.root / "out/html", book.root / "reader_core/__init__.py"
    source, made = package.read_text(), []
    book.write("docs/index.md", CONTENTS + "See {ref}`place`.")
    marked = NOTEBOOK + cell("import reader_core as rc") + "It is {value}`rc.MARK:.1e`."
    book.write("docs/chapters/marked.md", marked)
    book.write("out/html/not-ours.html", "Kept.")
    for name, figure, mark, more in [
        ("former", "lambda", "1500", ""),
        ("latter", "valley", "-0.025", "\n```{margin}\nAn aside.\n```\n"),
    ]:
        package.write_text(f"{source}MARK = {mark}\n")
        os.utime(package, (1e9, 1e9))
        (book.root / "docs/chapters/former.md").unlink(missing_ok=True)
        book.write(f"docs/chapters/{name}.md", NOTEBOOK + FIGURE.replace("NAME", figure))
        book.write("docs/chapters/other.md", "(place)=\n# Other\n" + more)
        result = book.build()
        assert result.returncode == 0, result.stdout
        (archive,) = site.glob("downloads/*.zip")
        with ZipFile(archive) as zipped:
            files = [*(file.name for file in site.rglob("*")), *zipped.namelist()]
        made.append(
            SimpleNamespace(
                name=name,
                figure=figure,
                files=files,
                page=(site / "chapters/marked.html").read_text(),
                passages=(site / "_static/passages.js").read_text(),
                styles=(site / "_static/trimmed.css").read_bytes(),
                zipped_copy=f"{archive.stem}/{name}.ipynb",
            )
        )
    book.write("docs/chapters/other.md", "# Other\n")
    return *made, book.build()


def test_a_change_to_the_package_is_shown_even_with_an_old_date(editions):
    assert "It is 1.5\xa0×\xa010³." in editions[0].page
    assert "It is −2.5\xa0×\xa010⁻²." in editions[1].page


def test_a_renamed_chapter_leaves_nothing_behind(editions):
    for each in editions[:2]:
        assert {x for x in each.files if re.search("former|latter|lambda|valley", x)} == {
            f"{each.name}.html",
            f"{each.name}.ipynb",
            *(f"{each.figure}.{x}" for x in ["js", "html", "png", "light.svg", "dark.svg"]),
            f"fig-{each.figure}.js",
            each.zipped_copy,
        }
    assert "former" not in editions[1].passages
    assert "not-ours.html" in editions[1].files


def test_the_trimmed_styles_are_addressed_by_their_checksum(editions):
    for each in editions[:2]:
        assert f'trimmed.css?v={zlib.crc32(each.styles):08x}"' in each.page
        assert not [file for file in each.files if file.endswith(".mo")]
    assert editions[0].styles != editions[1].styles


def test_an_edit_that_breaks_another_pages_reference_fails(editions):
    assert "undefined label" in complaints(editions[2], "index")
