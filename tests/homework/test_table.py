import pytest

from book.homework.table import as_text, write_table


@pytest.mark.parametrize(
    "typed", ["Zoë Ørsted", "李 明", "20270142", "s0012345", "O'Neil", "May Lee", "A-1", "12B7"]
)
def test_an_ordinary_name_or_number_is_left_alone(typed):
    assert as_text(typed) == typed


@pytest.mark.parametrize(
    "typed",
    [
        *["=1+1", "+1", "-x", "@SUM(A1)", "＝1", "#N/A", "TRUE"],
        *["007", "1234567890123456", "1E5", "3-4", "3/4/2027", "1.50", "12:30", "Mar 3", "5%"],
    ],
)
def test_what_excel_would_run_or_alter_stays_text(typed):
    assert as_text(typed) == f"'{typed}"


def test_no_formula_follows_a_semicolon():
    assert as_text("a;=1+1; -2;b") == "a;'=1+1;' -2;b"


def test_marks_typed_into_an_earlier_table_are_not_lost(tmp_path):
    for table in [b"first", b"first", b"by hand", b"again"]:
        write_table(tmp_path / "marks.csv", table)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {
        "marks-earlier-1.csv": b"first",
        "marks-earlier-2.csv": b"by hand",
        "marks.csv": b"again",
    }
