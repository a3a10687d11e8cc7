"""A teacher mends an exercise after students have begun it."""

import pytest

from book.homework.problems import problems_of
from tests.support.classroom import OWN, command, hand_in, rows_of, write_sheet

pytestmark = pytest.mark.slow

OPTIONS = "- sure :: Yes\n- unsure :: No\n"


def revised(folder, *changes):
    text = OWN.read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (folder / "mine.md").write_text(text)
    return write_sheet(folder, ["my-lead"], own="mine.md")


def numbers_and_keys(sheet):
    (problem,) = problems_of(sheet)
    return [(each.id, each.keys[0]["value"], each.keys[1]) for each in problem.versions]


def test_slips_precision_wording_and_the_order_of_options_change_no_key(tmp_path):
    before = numbers_and_keys(revised(tmp_path))
    changes = [
        ("- 1 - p ::", "- 0.6 :: A guess.\n- 1 - p ::"),
        (":places: 3", ":places: 1"),
        (r"$\var{ahead}$", r"$s_0 = \var{ahead}$"),
        (OPTIONS, "- unsure :: No\n- sure :: Yes\n"),
    ]
    assert numbers_and_keys(revised(tmp_path, *changes)) == before


def test_a_change_that_strands_work_is_reported(tmp_path):
    sheet = revised(tmp_path)
    assert "CHECK" not in command("homework", sheet, "out")
    texts = {
        "answer/my-lead/p": "0.5",
        "answer/my-lead/verdict": sheet.option("my-lead", "sure"),
    }
    (tmp_path / "work.json").write_bytes(hand_in(sheet, "1", texts))
    changes = [("(5, 300)", "(5, 9)"), ("{answer} p", "{answer} ahead"), ('"sure"', '"yes"')]
    sheet = revised(tmp_path, *changes, ("- sure ::", "- yes ::"))
    printed = command("homework", sheet, "out")
    assert "its numbers have changed" in printed
    assert "verdict is the same in them all" in printed
    command("mark", sheet, "work.json", "marks.csv")
    (row,) = rows_of(tmp_path / "marks.csv")
    assert "answer/my-lead/p: the sheet now has no such place" in row["notes"]
    assert "option that is no longer offered" in row["notes"]
