"""The marking desk, from the keyboard to the record. desk/ledger.test.ts tries the merging."""

import json
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from book.homework.sheet import Refused
from tests.support.accessibility import violations
from tests.support.course import CODE, PROOF, Course, moodle

TEXT = (
    "</script><img src=x onerror=alert(1)> so $x^2 \\ge 0$, $\\href{javascript:1}{a}$ $\\oops$"
)


@pytest.fixture
def course(tmp_path, monkeypatch):
    made = Course(tmp_path, monkeypatch)
    work = made.work("<b>Ann</b>", TEXT), made.work("Bo", factor=3), made.work("Cy")
    made.mark({moodle(n): each for n, each in enumerate(work, 1)})
    return made


@pytest.fixture
def sit(visit, course):
    """Open the desk in a new browser, as a marker of this name."""

    def open_desk(marker, exercise):
        page = visit("marks-report", host=course.folder.as_uri())
        page.get_by_label("Marker").fill(marker)
        page.get_by_role("button", name=f"{exercise}. ").click()
        return page

    return open_desk


def press(page, *keys):
    """Text begins with a colon."""
    for key in keys:
        page.keyboard.insert_text(key[1:]) if key[0] == ":" else page.keyboard.press(key)


def saved(page, course):
    with page.expect_download() as download:
        press(page, "s")
    download.value.save_as(file := course.folder / download.value.suggested_filename)
    return file


def marks(course, label, **brought):
    return [row[label] for row in course.mark(**brought).values()]


def test_a_class_is_marked_by_keyboard_and_a_reload_loses_nothing(course, sit):
    page = sit("Di", 2)
    expect(page.locator(".student-text")).to_contain_text("</script><img src=x")
    assert page.locator(".student-text .katex").count() == 2
    assert page.locator(".handed-in :is(img, a, h2 b)").count() == 0
    expect(page.locator(".asked .katex-html").first).to_be_visible()
    press(page, "c", ":<i>Why?</i>", "Tab", ":1", "Enter", "Enter", "1", "n", ":See me")
    page.reload()
    expect(page.get_by_label("To this student alone")).to_have_value("See me")
    page.get_by_label("Points that comment 1").fill("1,5")
    assert violations(page) == []
    press(page, "Enter", "Enter", "m", ":9", "Enter", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("from 0 to 4")
    expect(page.locator("[data-role=left]")).to_have_text("1 still to read")
    press(page, "j", "k", "Enter", "q", "ArrowDown", "Enter", "j")
    expect(page.locator(".part.wrong")).to_contain_text("f(1)")
    press(page, "m", ":.5", "Enter", "h")
    assert not {"Bo", "Cy"} & {*page.locator("body").inner_text().split()}

    file = saved(page, course)
    assert marks(course, PROOF, decisions=[file]) == ["2.5", "2.5", "4"]
    assert marks(course, CODE) == ["1", "0.5", "1"]
    assert "2.5 of 4 points. <i>Why?</i> (−1.5) See me" in course.page(course.rows()["2"])
    page.reload()
    expect(page.get_by_text("The record has all")).to_be_visible()

    # The table has the last word, even if the same file comes again; new text must be read.
    course.type({"1": {PROOF: "3"}})
    late = {moodle(2): course.work("Bo", "Because", time="2028")}
    assert marks(course, PROOF, files=late, decisions=[file]) == ["3", "", "4"]
    assert "3 of 4 points. <i>Why?</i>" in course.page(course.rows()["1"])


def test_a_disagreement_is_shown_and_holds_the_mark_back(course, sit):
    first, second = sit("Di", 2), sit("Ed", 2)
    press(first, "m", ":1", "Enter", "Enter", "Enter")
    press(second, "m", ":2", "Enter", "Enter", "Enter")
    course.type({"3": {PROOF: "3"}})
    press(second, "Enter")
    files = [saved(page, course) for page in (first, second)]
    assert marks(course, PROOF, decisions=files) == ["", "4", ""]
    assert "the markers differ: Di gave 1, and Ed gave 2" in course.rows()["1"]["notes"]
    assert "the table gave 3" in course.rows()["3"]["notes"]
    first.reload()
    press(first, "Enter")
    first.get_by_role("button", name="Ed gave 2").click()
    course.type({"3": {PROOF: "3"}})
    assert marks(course, PROOF, decisions=[saved(first, course)]) == ["2", "4", "3"]


def test_decisions_come_only_from_the_teacher_and_a_first_record_takes_them(course):
    with closing(sqlite3.connect(course.folder / "marks-record.sqlite")) as base:
        base.executescript("DROP TABLE edits; DROP TABLE gradebooks; PRAGMA user_version = 1")
    key = json.loads(course.outputs()["marks-report.html"].split(b'"data">')[1].split(b"</")[0])
    key = key["exercises"][1]["work"][0]["keys"][0]
    edit = {"key": key, "author": "a", "marker": "", "count": 1, "seen": {}}
    content = {"format": "teaching-a-reader-decisions", "version": 1, "sheet": course.sheet.id}
    content["edits"] = [edit | {"value": {"remarks": [], "note": "", "mark": 2}}]
    (file := course.folder / "d.json").write_text(json.dumps(content))
    sent = {moodle(1, "d.json"): file.read_bytes(), moodle(4): course.work("Di")}
    assert marks(course, PROOF, files=sent) == [""] * 4
    with pytest.raises(Refused, match="among the hand-ins"):
        course.mark(sent, decisions=[course.folder / "in" / moodle(1, "d.json")])
    assert marks(course, PROOF, decisions=[file])[0] == "2"
    file.write_text(file.read_text().replace('"mark": 2', '"mark": "2"'))
    with pytest.raises(Refused, match="damaged"):
        course.mark(decisions=[file])
