import os
import re
import zlib
from zipfile import ZipFile

import pytest

from tests.support.small_book import NOTEBOOK, cell, exercise

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        ("# A page\n$\\frac{1}{$", "bad TeX"),
        ("# A page\n$x = {value}`1`$", "inside maths"),
        ("# A page\nSee [this](missing.md).", "not found"),
        (NOTEBOOK + cell("1 / 0"), "ZeroDivisionError"),
        (NOTEBOOK + cell("import numpy\nnumpy.log(0.0)"), "stderr"),
        (NOTEBOOK + cell("x = 1") + "{value}`unknown`", "'unknown' is not defined"),
    ],
    ids=["tex", "role in maths", "reference", "cell", "warning in a cell", "value"],
)
def test_a_fault_fails_the_build(small_book, page, complaint):
    small_book.write("docs/index.md", page)
    result = small_book.build()
    assert result.returncode != 0
    assert complaint in result.stdout


def test_building_again_does_not_forget_a_warning(small_book):
    small_book.write("docs/index.md", "# A page\n$\\nonsense$")
    assert ["bad TeX" in small_book.build().stdout for _ in range(2)] == [True, True]


def test_an_edit_that_breaks_another_pages_reference_fails(small_book):
    small_book.write("docs/index.md", "# A page\nSee {ref}`place`.")
    other = "---\norphan: true\n---\n{}\n# Other\n"
    small_book.write("docs/other.md", other.format("(place)="))
    assert small_book.build().returncode == 0
    small_book.write("docs/other.md", other.format(""))
    assert "undefined label" in small_book.build().stdout


def test_a_change_to_the_package_is_shown_even_with_an_old_date(small_book):
    page = NOTEBOOK + cell("import reader_core as rc") + "It is {value}`rc.MARK:.1e`."
    small_book.write("docs/index.md", page)
    package = small_book.root / "reader_core/__init__.py"
    source = package.read_text()
    for mark, shown in [("1500", "1.5\xa0×\xa010³"), ("-0.025", "−2.5\xa0×\xa010⁻²")]:
        package.write_text(f"{source}MARK = {mark}\n")
        os.utime(package, (1e9, 1e9))
        result = small_book.build()
        assert result.returncode == 0, result.stdout
        assert f"It is {shown}." in small_book.page()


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


def test_a_label_on_two_pages_fails_a_parallel_build(small_book):
    small_book.write("docs/index.md", CONTENTS)
    repeated = exercise("twice") + "\n(place)=\n## Here\n\n$$x$$ (sum)\n"
    for n in range(8):  # enough for Sphinx to share them out
        small_book.write(f"docs/chapters/{n}.md", f"# Page {n}\n" + repeated * (n in (0, 7)))
    for _ in range(2):
        result = small_book.build("html", "--jobs", "2")
        assert result.returncode != 0
        for label in ["twice", "place", "equation sum"]:
            assert f"duplicate label: {label} is also in chapters/0" in result.stdout


def test_a_renamed_chapter_leaves_nothing_behind(small_book):
    site = small_book.root / "out/html"
    small_book.write("docs/index.md", CONTENTS)
    small_book.write("out/html/not-ours.html", "Kept.")
    for name, figure in [("former", "lambda"), ("latter", "valley")]:
        (small_book.root / "docs/chapters/former.md").unlink(missing_ok=True)
        small_book.write(f"docs/chapters/{name}.md", NOTEBOOK + FIGURE.replace("NAME", figure))
        result = small_book.build()
        assert result.returncode == 0, result.stdout
        (archive,) = site.glob("downloads/*.zip")
        with ZipFile(archive) as zipped:
            files = [*(file.name for file in site.rglob("*")), *zipped.namelist()]
        found = {file for file in files if re.search("former|latter|lambda|valley", file)}
        zipped_copy = f"{archive.stem}/{name}.ipynb"
        assert found == {
            f"{name}.html",
            f"{name}.ipynb",
            *(f"{figure}.{end}" for end in ["js", "html", "png", "light.svg", "dark.svg"]),
            f"fig-{figure}.js",
            zipped_copy,
        }
    assert "former" not in (site / "_static/passages.js").read_text()
    assert (site / "not-ours.html").exists()


@pytest.mark.parametrize(
    ("figure", "complaint"),
    [
        (FIGURE.replace("NAME", "new"), "needs a view, _web/figures/new.tsx"),
        (FIGURE.replace("NAME", "pad").replace("```{book", "Words.\n```{book"), "must follow"),
    ],
    ids=["no view", "no cell"],
)
def test_a_figure_that_lacks_a_part_fails(small_book, figure, complaint):
    small_book.write("docs/index.md", NOTEBOOK + figure)
    assert complaint in small_book.build().stdout


def test_the_trimmed_styles_are_addressed_by_their_checksum(small_book):
    sums = set()
    for text in ["Words.", "```{margin}\nAn aside.\n```"]:
        small_book.write("docs/index.md", f"# A page\n\n{text}\n")
        assert small_book.build().returncode == 0
        static = small_book.root / "out/html/_static"
        checksum = f"{zlib.crc32((static / 'trimmed.css').read_bytes()):08x}"
        assert f'trimmed.css?v={checksum}"' in small_book.page()
        assert not list(static.rglob("*.mo"))
        sums.add(checksum)
    assert len(sums) == 2
