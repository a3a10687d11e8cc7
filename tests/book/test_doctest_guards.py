import pytest

from tests.support.small_book import SmallBook, complaints, exercise

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("doctests")]

EXERCISE = "# A page\n" + exercise("LABEL").partition("::::{solution}")[0]
RIGHT = "```{doctest}\n>>> 2 + 2\n4\n```"


def solved(body):
    return f"{EXERCISE}\n::::{{solution}} LABEL\n{body}\n::::\n"


def test_a_right_solution_passes(small_book):
    small_book.write("docs/index.md", solved(RIGHT).replace("LABEL", "add"))
    small_book.write("README.md", "```pycon\n>>> 1 + 1\n2\n```\n")
    result = small_book.build("doctest")
    assert result.returncode == 0, result.stdout
    assert "1 test\n" in result.stdout


FAULTS = {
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


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    """A build with one fault to a page."""
    book = SmallBook(tmp_path_factory.mktemp("doctests"))
    book.write("docs/index.md", "# A book\n```{toctree}\n:glob:\n\n*\nreference/api\n```")
    for fault, (page, _) in FAULTS.items():
        name = fault.replace(" ", "-")
        book.write(f"docs/{name}.md", page.replace("LABEL", name))
    book.write("docs/reference/api.md", "# Nothing here")
    book.write("README.md", "```pycon\n>>> 1  # doctest: +SKIP\n2\n```\n")
    return book.build("doctest")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_fails_the_doctests(faulty, fault):
    assert FAULTS[fault][1] in complaints(faulty, fault.replace(" ", "-"))


def test_an_example_that_is_skipped_in_the_readme_or_missing_from_the_api_page_fails(faulty):
    assert "README.md: an example would be skipped" in faulty.stdout
    assert "WARNING: this example would be skipped: >>> import reader_core" in faulty.stdout


@pytest.mark.parametrize(
    ("file", "text", "complaint"),
    [
        ("docs/index.md", solved(RIGHT.replace("4", "5")), "Failed example"),
        ("README.md", "```pycon\n>>> 1 + 1\n3\n```\n", "README.md"),
    ],
    ids=["solution", "readme"],
)
def test_a_wrong_answer_is_enough_to_fail(small_book, file, text, complaint):
    small_book.write("docs/index.md", "# A page")
    small_book.write(file, text.replace("LABEL", "add"))
    result = small_book.build("doctest")
    assert result.returncode != 0
    assert complaint in result.stdout
