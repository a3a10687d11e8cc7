import os

import pytest

NOTEBOOK = """---
file_format: mystnb
kernelspec: {name: python3, display_name: Python 3}
---
# A page
"""


def cell(code):
    return f"\n```{{code-cell}} ipython3\n:name: only\n{code}\n```\n"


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
    source = package.read_text(encoding="utf-8")
    for mark, shown in [("1500", "1.5\xa0×\xa010³"), ("-0.025", "−2.5\xa0×\xa010⁻²")]:
        package.write_text(f"{source}MARK = {mark}\n", encoding="utf-8")
        os.utime(package, (1e9, 1e9))
        result = small_book.build()
        assert result.returncode == 0, result.stdout
        assert f"It is {shown}." in small_book.page()
