"""A sheet that was published and worked with an earlier release is marked as it was then."""

import json
import shutil

import pytest

from book.homework.problems import problems_of
from book.homework.publishing import numbers_by_label
from book.homework.sheet import read_sheet
from tests.support.classroom import command, rows_of
from tests.support.hosting import RELEASED

pytestmark = pytest.mark.slow


def test_the_sheet_has_the_same_identity_and_the_same_sets_of_numbers():
    sheet = read_sheet(RELEASED / "sheet.toml")
    published = json.loads((RELEASED / "published.json").read_bytes())
    assert {sheet.id: numbers_by_label(problems_of(sheet))} == published


def test_its_hand_ins_get_the_same_marks(tmp_path):
    sheet = read_sheet(shutil.copy(RELEASED / "sheet.toml", tmp_path / "sheet.toml"))
    command("mark", sheet, RELEASED / "hand-ins", "marks.csv")
    assert rows_of(tmp_path / "marks.csv") == rows_of(RELEASED / "marks.csv")
