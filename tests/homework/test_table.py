import pytest

from book.homework.reports import stem_of
from book.homework.table import as_text, as_typed


@pytest.mark.parametrize(
    "typed", ["李 明", "O'Neil", "A-1", "00412345", "E0123456", "12345678A", "202701420001"]
)
def test_a_name_or_number_is_left_alone(typed):
    assert as_text(typed) == typed


@pytest.mark.parametrize("typed", ["=1+1", "+1", "-x", "@SUM(A1)", "＝1", "\t=1"])
def test_what_excel_would_run_stays_text(typed):
    assert (as_text(typed), as_typed(as_text(typed))) == (f"'{typed}", typed)


def test_no_formula_follows_a_semicolon():
    assert as_text("a;=1+1; -2;b") == "a;'=1+1;' -2;b"


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("प्रिया शर्मा", "प्रिया-शर्मा"),
        ("Zoe\u0308", "Zoë"),
        ("../CON", "CON"),
        ("李" * 99, "李" * 63),
    ],
)
def test_a_name_is_whole_in_the_name_of_a_file(name, stem):
    assert stem_of(name) == f"feedback-{stem}"
