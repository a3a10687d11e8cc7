"""A sheet that was published and worked with an earlier release is marked as it was then."""

import json

import pytest

from book.homework import term
from book.homework.problems import problems_of
from book.homework.publishing import numbers_by_label
from book.homework.sheet import read_sheet
from tests.support.classroom import rows_of, save_rows
from tests.support.course import mark_here
from tests.support.hosting import RELEASED

pytestmark = pytest.mark.slow


def test_its_numbers_and_marks_are_the_same_and_its_table_is_taken_up(tmp_path, monkeypatch):
    sheet = read_sheet(RELEASED / "sheet.toml")
    problems, published = problems_of(sheet), (RELEASED / "published.json").read_bytes()
    assert {sheet.id: numbers_by_label(problems)} == json.loads(published)

    mark_here(monkeypatch, lambda sheet: problems)
    old, table = rows_of(RELEASED / "marks.csv"), tmp_path / "marks.csv"
    typed = [
        row | {"convex-regions": f"{n}.5", "comment": f"Größe {n}"} for n, row in enumerate(old)
    ]
    save_rows(table, typed, ";", "cp1252")
    # At first the marker is given only one of the three files.
    for source in RELEASED / "hand-ins/1.json", RELEASED / "hand-ins":
        term.mark(sheet, source, term.Places(table))
        rows = sorted(rows_of(table), key=lambda row: row["comment"])
        for n, (row, before) in enumerate(zip(rows, typed, strict=True)):
            assert all(row[x] == before[x] for x in [*sheet.points, "comment"])
            assert float(row["total"]) == float(before["total"]) + n + 0.5
    # No note says that a mark of the old table stands in place of the marker's.
    assert [(row["student"], row["feedback"], row["notes"]) for row in rows] == [
        (row["student"].lstrip("'"), row["feedback"], "") for row in old
    ]
