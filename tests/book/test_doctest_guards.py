import pytest

pytestmark = pytest.mark.slow

EXERCISE = """# A page

::::{exercise} Add
:label: add
:kind: calculation
:level: warm-up

What is 2 + 2?

:::{hint}
Count.
:::
::::
"""
RIGHT = "```{doctest}\n>>> 2 + 2\n4\n```"


def solved(body):
    return f"{EXERCISE}\n::::{{solution}} add\n{body}\n::::\n"


def test_a_right_solution_passes(small_book):
    small_book.write("docs/index.md", solved(RIGHT))
    small_book.write("README.md", "```pycon\n>>> 1 + 1\n2\n```\n")
    result = small_book.build("doctest")
    assert result.returncode == 0, result.stdout
    assert "1 test\n" in result.stdout


FAULTS = {
    "wrong answer": (solved(RIGHT.replace("4", "5")), "Failed example"),
    "no solution": (EXERCISE, "no checked solution"),
    "prose only": (solved("It is 4."), "no checked solution"),
    "nothing expected": (solved("```{doctest}\n>>> x = 4\n```"), "no checked solution"),
    "no hint": (solved(RIGHT).replace("{hint}", "{note}"), "no hint"),
    "pycon fence": (solved(RIGHT) + "```pycon\n>>> 1\n2\n```", "would be skipped"),
    "plain fence": (solved(RIGHT) + "```\n>>> 1\n2\n```", "would be skipped"),
    "bare prompt": (solved(RIGHT) + "\n>>> 1\n2\n", "would be skipped"),
    "skip flag": (solved(RIGHT.replace("+ 2", "+ 3  # doctest: +SKIP")), "would be skipped"),
    "skip option": (solved(RIGHT.replace("}", "}\n:options: +SKIP")), "would be skipped"),
    "skipif": (solved(RIGHT.replace("}", "}\n:skipif: True")), "would be skipped"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_fails_the_doctests(small_book, fault):
    page, complaint = FAULTS[fault]
    small_book.write("docs/index.md", page)
    result = small_book.build("doctest")
    assert result.returncode != 0
    assert complaint in result.stdout


@pytest.mark.parametrize("example", [">>> 1 + 1\n3", ">>> 1  # doctest: +SKIP\n2"])
def test_the_readme_is_checked(small_book, example):
    small_book.write("docs/index.md", "# A page")
    small_book.write("README.md", f"```pycon\n{example}\n```\n")
    result = small_book.build("doctest")
    assert result.returncode != 0
    assert "README.md" in result.stdout


def test_a_docstring_example_missing_from_the_api_page_fails(small_book):
    small_book.write("docs/index.md", "# A page\n```{toctree}\nreference/api\n```")
    small_book.write("docs/reference/api.md", "# Nothing here")
    result = small_book.build("doctest")
    assert result.returncode != 0
    assert "would be skipped: >>> import reader_core" in result.stdout
