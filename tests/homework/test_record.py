"""What the teacher types, who gets a row, and what the record keeps."""

import dataclasses
from contextlib import closing

import pytest

from book.homework.code_task import CodeTask
from book.homework.record import Record
from book.homework.sheet import Refused
from tests.support.classroom import save_rows
from tests.support.course import ANSWER, BOTH, PROOF, Course, moodle

pytestmark = pytest.mark.slow


@pytest.fixture
def course(tmp_path, monkeypatch):
    made = Course(tmp_path, monkeypatch)
    made.files = {moodle(1): made.work("Zoë"), moodle(2): made.work("李 明", explanation="As")}
    made.mark(made.files)
    return made


def test_marks_and_comments_outlive_excel_and_a_late_file(course):
    comments = {
        "Comment": "<b>Très</b> bien; −1",
        f"{PROOF} comment": "Why?",
        "mine": "=secret",
    }
    course.type({"1": {PROOF: " 2.50 ", "notes": "saw her", **comments}})
    course.mark()
    course.type({"2": {PROOF: "3.5"}}, delimiter=";", encoding="cp1252")
    rows = course.mark({"late.json": course.work("Late")})
    assert [rows[x]["total"] for x in ("1", "2", "Late")] == ["5.5", "6.5", "3"]
    assert (rows["1"]["notes"], rows["1"]["mine"]) == ("saw her", "'=secret")
    page = course.page(rows["1"])
    assert "Your teacher writes: <b>Très</b> bien; −1" in page
    assert "Your teacher gives this 2.5 of 4 points. Why?" in page
    assert not {"secret", "saw"} & {*page.split()}


def test_marking_again_runs_no_code_and_changes_nothing(course, monkeypatch):
    before = course.outputs()
    monkeypatch.delattr(CodeTask, "request")
    course.mark(course.files)
    assert course.outputs() == before


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({PROOF: "3/4"}, f"row 2 .Zoë., column {PROOF}: cannot read '3/4'"),
        ({PROOF: "-1"}, "cannot read"),
        ({ANSWER: "1,5"}, f"row 2 .Zoë., column {ANSWER}: 1,5 is above its points, 1"),
        ({"student": "李 明"}, "Were only some columns sorted"),
        ({"": "good"}, "column 14: that column needs a heading"),
    ],
)
def test_a_doubtful_cell_is_refused_and_nothing_changes(course, change, complaint):
    course.type({"1": change})
    record = course.folder / "marks-record.sqlite"
    before = course.outputs(), record.read_bytes()
    with pytest.raises(Refused, match=complaint):
        course.mark({"late.json": course.work("Late")})
    assert (course.outputs(), record.read_bytes()) == before


def test_other_text_is_flagged_until_it_has_been_read(course):
    course.type({"1": {PROOF: "3"}})
    row = course.mark({moodle(1): course.work("20270142", "Because")})["1"]
    assert (row[PROOF], row["to read"]) == ("", "4")
    assert "read again: you gave 3 for an earlier text" in row["notes"]
    assert "also handed in an earlier file of that name, as Zoë" in row["notes"]
    course.type({"1": {PROOF: "3"}})
    assert "read again" not in course.mark(course.files)["1"]["notes"]
    assert course.rows()["1"][PROOF] == "3"


def test_an_explanation_that_earns_nothing_is_settled_under_to_read(course):
    course.type({"2": {PROOF: "4", "to read": "0"}})
    assert [course.mark()["2"][x] for x in (BOTH, "total", "to read")] == ["1", "7", "0"]


def test_a_sheet_without_the_box_is_marked_without_it(course):
    row = course.mark({"old.json": course.work("Old", explanation=None)})["Old"]
    assert (row[BOTH], course.rows()["1"][BOTH]) == ("2", "1")
    assert "had no box" in row["notes"]


def test_a_row_or_a_total_of_the_teachers_own_is_kept(course):
    course.type({"1": {"total": "1.5"}, "Paper": {"student": "Paper", PROOF: "2", ANSWER: "1"}})
    for _ in range(2):
        rows = course.mark()
        assert (rows["Paper"]["total"], rows["1"]["total as typed"]) == ("3", "1.5")
        course.table.unlink()


def test_a_table_that_has_lost_its_keys_is_still_understood(course):
    rows = [row | {PROOF: str(n), "key": ""} for n, row in enumerate(course.rows().values())]
    save_rows(course.table, rows, ";", "cp1252")
    course.factor = 3
    assert {who: row["total"] for who, row in course.mark().items()} == {"1": "1", "2": "2"}


def test_namesakes_are_two_rows_and_a_copy_of_a_file_is_none(course):
    first = course.rows()["1"]["feedback"]
    files = {moodle(3): course.files[moodle(1)], moodle(4): course.work("1")}
    rows = course.mark(files | {"emailed.json": course.files[moodle(2)]})
    assert sorted(rows) == ["1", "2", "3", "4"]
    assert [rows[x]["feedback"] for x in "13"] == [first, "feedback-Zoë-3.html"]
    assert [rows[x]["notes"][-9:] for x in "1234"] == [
        "account 3",
        "",
        "account 1",
        "account 1",
    ]
    assert "account 4" in rows["1"]["notes"]


def test_a_file_that_cannot_be_marked_is_named_until_its_sender_mends_it(course):
    course.mark({moodle(5, "a.pdf"): b"%PDF", moodle(6): course.work("Six")})
    course.mark()
    assert b"a PDF, not a hand-in" in course.outputs()["marks-report.html"]
    course.mark({moodle(5): course.work("Five")})
    assert b"a PDF" not in course.outputs()["marks-report.html"]


def test_a_mended_title_is_the_same_sheet_but_the_next_week_is_not(course):
    course.sheet = dataclasses.replace(course.sheet, title="Weak 2", first_title="Weak 2")
    assert len(course.mark(course.files)) == 2
    course.table = course.folder / "afresh.csv"  # so only the hand-ins can tell
    assert len(course.mark(course.files)) == 2
    course.sheet = dataclasses.replace(course.sheet, title="Week 3", first_title="Week 3")
    with pytest.raises(Refused, match="marks of another sheet"):
        course.mark({"a.json": course.work("A")})
    course.table = course.folder / "week3.csv"
    with pytest.raises(Refused, match="hand-in for another sheet, “Week 2”"):
        course.mark(course.files)
    assert not [*course.folder.glob("week3*")]


def test_two_markings_cannot_mingle(course):
    with (
        closing(Record(course.folder / "marks-record.sqlite")),
        pytest.raises(Refused, match="another marking"),
    ):
        course.mark()
