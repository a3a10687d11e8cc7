"""Nothing typed is lost."""

import json
import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.support.code_exercises import CODE_EXERCISES
from tests.support.hosting import RELEASED, SITE
from tests.support.saved_work import (
    PREFIX,
    another_tab,
    answer,
    box,
    exported,
    file_of,
    import_file,
    keep,
    kept,
    press,
)
from tests.support.workbench import Bench

pytestmark = pytest.mark.no_python

LOSS = "chapters/04-loss"
HALF, NINETY = "answer/two-drops/at_half", "answer/two-drops/at_ninety"
BLOCK_STORAGE = """() => void Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied.", "SecurityError") }
})"""
FILL_STORAGE = """() => {
    for (let size = 2 ** 23, n = 0; size >= 1; ) {
        try { localStorage.setItem(`f${n++}`, "x".repeat(size)) } catch { size /= 2 }
    }
}"""


def test_work_survives_a_reload_without_the_editor(visit):
    page = visit(LOSS)
    answer(page, HALF, "0,693")
    box(page, NINETY).fill("0.1")
    page.get_by_label("From 0.5 to 0.01").check()
    page.locator("#loss-bounds-count").get_by_label("I have solved this").check()
    starter = Bench.starter(page, "write-softmax")
    starter.role("edit").click()
    starter.type("print('<b>mine</b>')")
    assert kept(page) == {
        HALF: {"text": "0,693", "mark": "right"},
        NINETY: {"text": "0.1"},
        "answer/two-drops/dearer": {"text": "second"},
        "done/loss-bounds-count": {"text": "", "mark": "right"},
        "code/write-softmax": {"text": "print('<b>mine</b>')"},
    }

    page.reload()
    expect(box(page, HALF)).to_have_value("0,693")
    expect(box(page, NINETY)).to_have_value("0.1")
    expect(page.locator("#two-drops")).to_have_attribute("data-state", "right")
    expect(page.get_by_label("From 0.5 to 0.01")).to_be_checked()
    expect(page.locator("#loss-bounds-count")).to_have_attribute("data-progress", "solved")
    expect(starter.box.locator("pre:visible")).to_have_text("print('<b>mine</b>')")
    assert page.evaluate("typeof openWorkbench") == "undefined"


def test_reset_can_be_undone_after_a_double_click_and_a_reload(visit):
    long = "\n".join(f"mine = {line}" for line in range(20))
    page, mine = visit(LOSS), {f"cell/{LOSS}/product": {"text": long}}
    keep(page, mine)
    cell = Bench.cell(page, "product")
    expect(cell.status).to_contain_text("The output is the book’s")
    cell.role("reset").dblclick(delay=150)
    expect(cell.editor).to_contain_text("p_label")
    cell.role("reset").click()
    page.reload()
    expect(cell.status).to_contain_text("Undo returns your code")
    cell.role("undo").dblclick(delay=150)
    expect(cell.editor).to_contain_text("mine = 19")
    expect(cell.role("undo")).to_be_hidden()
    assert kept(page) == mine

    cell.role("reset").click()
    cell.type("newer = 1")
    cell.role("undo").dblclick(delay=150)
    expect(cell.editor).to_contain_text("mine = 19")
    cell.role("undo").click()
    expect(cell.editor).to_have_text("newer = 1")


@pytest.mark.parametrize("width", [360, 1280])
def test_buttons_keep_their_places_and_a_double_click_on_stop_resets_nothing(visit, width):
    page = visit(LOSS, width=width)
    starter, code = Bench.starter(page, "write-loss"), "a = 1\n" * 12 + "b = 2"
    starter.role("edit").dblclick(delay=150)
    starter.type(code)
    assert starter.controls.get_attribute("data-status") is None

    def places():
        return [starter.role(name).bounding_box() for name in ("check", "try", "stop", "reset")]

    starter.controls.evaluate("row => row.scrollIntoView({block: 'end', behavior: 'instant'})")
    before = places()
    starter.role("check").click()
    expect(starter.status).to_contain_text("Python")
    assert places() == before
    starter.role("stop").dblclick(delay=150)
    assert starter.outcome() == "stopped"
    assert places() == before
    assert kept(page) == {"code/write-loss": {"text": code}}
    starter.role("reset").click()
    for now, then in zip(places(), before, strict=True):
        assert now == pytest.approx(then, abs=1)


def test_tab_indents_only_for_someone_who_is_editing(visit):
    page = visit(LOSS, from_disk=True)
    starter = Bench.starter(page, "write-loss")
    starter.role("edit").click()
    starter.type("    a = 1")
    page.keyboard.press("Escape")
    page.keyboard.press("Shift+Tab")
    expect(starter.editor).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(starter.editor).not_to_be_focused()
    page.keyboard.press("Tab")
    expect(starter.editor).to_be_focused()
    page.keyboard.press("Tab")
    expect(starter.role("check")).to_be_focused()
    assert kept(page) == {"code/write-loss": {"text": "    a = 1"}}

    starter.editor.click()
    page.keyboard.press("Tab")
    assert kept(page) == {"code/write-loss": {"text": "        a = 1"}}
    page.keyboard.press("Shift+Tab")
    assert kept(page) == {"code/write-loss": {"text": "    a = 1"}}


def test_two_tabs_share_their_work(visit, site):
    first = visit(LOSS)
    second, listing = another_tab(first, site, LOSS), another_tab(first, site, "exercises")
    answer(first, HALF, "0.693")
    answer(second, NINETY, "0.105")
    second.locator("#loss-bounds-count").get_by_label("I have solved this").check()
    starters = [Bench.starter(tab, "write-loss") for tab in (first, second)]
    for starter in starters:
        starter.role("edit").click()
    starters[0].type("a = 1")
    expect(starters[1].editor).to_have_text("a = 1")
    for tab in first, second:
        expect(box(tab, HALF)).to_have_value("0.693")
        expect(box(tab, NINETY)).to_have_value("0.105")
    expect(listing.locator("#listed-two-drops")).to_contain_text("begun")
    expect(listing.locator("#listed-loss-bounds-count")).to_contain_text("solved")
    expect(listing.locator('[data-role="total"]')).to_contain_text("solved 1 of")


def test_the_list_names_the_same_parts_as_the_chapter(visit):
    in_chapter = (
        visit(LOSS)
        .locator(".exercise")
        .evaluate_all(
            """all => all.map(each => [each.id, [...each.querySelectorAll("[data-work]")]
                .map(part => part.dataset.work).join(" ")])"""
        )
    )
    listing = visit("exercises")
    assert in_chapter
    for label, parts in in_chapter:
        expect(listing.locator(f"#listed-{label} span")).to_have_attribute("data-parts", parts)


def test_an_old_mark_is_judged_by_the_present_key(visit):
    page = visit(LOSS)
    keep(page, {HALF: {"text": "0.5", "mark": "right"}})
    expect(page.locator("#two-drops")).to_have_attribute("data-state", "wrong")
    assert kept(page) == {HALF: {"text": "0.5", "mark": "wrong"}}


def test_a_damaged_entry_spoils_no_other(visit):
    page = visit(LOSS)
    page.evaluate("key => localStorage.setItem(key, '{')", PREFIX + NINETY)
    keep(page, {HALF: {"text": "0.693"}, "code/write-loss": {"text": 7}})
    expect(box(page, HALF)).to_have_value("0.693")
    expect(box(page, NINETY)).to_have_value("")


def test_export_clear_and_import_keep_what_this_edition_does_not_know(visit):
    page, newer = visit("exercises"), "teaching-a-reader:2:answer/a/b"
    work = {HALF: {"text": "0.693", "mark": "right"}, "code/gone": {"text": "λ", "extra": 1}}
    page.evaluate("key => localStorage.setItem(key, 'newer')", newer)
    keep(page, work)
    file = exported(page)
    assert json.loads(file) == json.loads(file_of(work))

    press(page, "Clear")
    press(page, "Cancel")
    assert kept(page) == work
    press(page, "Clear")
    press(page, "Remove it all")
    assert kept(page) == {}
    expect(page.locator("#listed-two-drops")).not_to_contain_text("begun")

    expect(import_file(page, file)).to_have_text("Imported 2 pieces of work.")
    assert kept(page) == work
    expect(page.locator("#listed-two-drops")).to_contain_text("begun")
    assert page.evaluate("key => localStorage.getItem(key)", newer) == "newer"


def texts(page):
    return {name: entry["text"] for name, entry in kept(page).items()}


def test_import_shows_both_versions_and_can_be_undone(visit, site):
    page, loss = visit("exercises"), "code/write-loss"
    mine = {HALF: {"text": "0.693", "mark": "right"}, loss: {"text": "mine"}}
    file = file_of(
        {HALF: {"text": "0.5"}, NINETY: {"text": "1"}, loss: {"text": "<b>file</b>"}}
    )
    keep(page, mine)
    expect(import_file(page, file)).to_contain_text("another version of 2 pieces")
    press(page, "Cancel")
    assert kept(page) == mine

    import_file(page, file)
    conflict = page.get_by_role("group", name=re.compile(r"^4\.\d .*: code$"))
    expect(conflict.locator("pre")).to_have_text(["mine", "<b>file</b>"])
    expect(page.get_by_label("This browser’s (✓ right)")).to_be_checked()
    conflict.get_by_label("The file’s").check()
    page.get_by_role("button", name="Finish the import").dblclick(delay=150)
    expect(page.locator('[data-role="message"]')).to_have_text("Imported 2 pieces of work.")
    assert texts(page).items() > {HALF: "0.693", NINETY: "1", loss: "<b>file</b>"}.items()
    expect(page.locator('[data-role="displaced"] pre')).to_have_text(["mine"])
    expect(page.locator('[data-role="orphans"]')).to_be_empty()

    box(another_tab(page, site, LOSS), NINETY).fill("later")
    page.reload()
    press(page, "Undo import")
    expect(page.locator('[data-role="message"]')).to_contain_text("except for 1 piece")
    assert kept(page) == mine | {NINETY: {"text": "later"}}
    expect(page.get_by_role("button", name="Undo import")).to_be_hidden()


def test_import_asks_again_if_the_work_changes_meanwhile(visit, site):
    page = visit("exercises")
    choice = "answer/two-drops/dearer"
    keep(page, {HALF: {"text": "mine"}, choice: {"text": "mine"}})
    import_file(page, file_of({HALF: {"text": "file"}, choice: {"text": "second"}}))
    press(page, "Select all of the file’s")
    box(another_tab(page, site, LOSS), HALF).fill("newer")
    page.wait_for_function("key => localStorage[key].includes('newer')", arg=PREFIX + HALF)
    press(page, "Finish the import")
    versions = ["newer", "file", "mine", "From 0.5 to 0.01"]
    expect(page.locator(".versions pre")).to_have_text(versions)
    assert texts(page) == {HALF: "newer", choice: "mine"}


def test_blanks_in_a_file_replace_nothing(visit):
    page = visit("exercises")
    mine = {HALF: {"text": "0.693", "mark": "right"}, "code/write-loss": {"text": "mine"}}
    keep(page, mine)
    blanks = {
        HALF: {"text": "", "mark": "unreadable"},
        "code/write-loss": {"text": CODE_EXERCISES["write-loss"].starter, "mark": "wrong"},
    }
    expect(import_file(page, file_of(blanks))).to_contain_text("nothing new")
    assert kept(page) == mine


def test_the_list_says_when_the_work_was_last_exported(visit):
    page = visit("exercises")
    note = page.locator('[data-role="exported"]')
    press(page, "Export")
    expect(page.locator('[data-role="message"]')).to_contain_text("no work to export")
    keep(page, {HALF: {"text": "1"}})
    expect(note).to_contain_text("Not yet exported")
    page.clock.set_fixed_time(datetime(2030, 3, 4, 5, 6))
    exported(page)
    page.reload()
    expect(note).to_have_text("Last exported on 4 Mar 2030, 05:06.")
    keep(page, {HALF: {"text": "2"}})
    expect(note).to_contain_text("changed since")


def test_the_browser_is_asked_to_keep_the_work_once_there_is_some(visit):
    page = visit(LOSS, script="asked = 0; navigator.storage.persist = async () => ++asked")
    assert page.evaluate("asked") == 0
    answer(page, HALF, "0.693")
    assert page.evaluate("asked") == 1


def test_work_without_a_place_is_shown_on_the_list(visit):
    page = visit("exercises")
    gone = {"code/gone": {"text": "<b>1</b>"}, f"cell/{LOSS}/gone": {"text": "2"}}
    placed = [f"cell/{LOSS}/product", "reset/code/write-loss", "code/first-jump", HALF]
    keep(page, gone | {name: {"text": "3"} for name in placed})
    expect(page.locator(".orphan-name")).to_have_text(sorted(gone))
    expect(page.locator('[data-role="orphans"] pre')).to_have_text(["2", "<b>1</b>"])


def test_a_book_with_another_storage_name_touches_nothing_of_this_one(visit):
    page, mine = visit("exercises"), {HALF: {"text": "mine"}}
    keep(page, mine)
    adapted = (SITE / "exercises.html").read_text()
    adapted = adapted.replace('content="teaching-a-reader"', 'content="adapted"')
    page.route("**/exercises.html", lambda route: route.fulfill(body=adapted))
    page.reload()
    expect(import_file(page, file_of({HALF: {"text": "other"}}))).to_contain_text("Imported 1")
    assert "adapted:1:" + HALF in page.evaluate("Object.keys(localStorage)")
    press(page, "Clear")
    press(page, "Remove it all")
    expect(page.locator('[data-role="message"]')).to_contain_text("removed")
    assert kept(page) == mine


# As the first release stored and exported it. Never change this to suit the code.
FIRST_RELEASE = {
    HALF: {"text": "0,693", "mark": "right"},
    NINETY: {"text": "0.1"},
    "answer/two-drops/dearer": {"text": "second", "mark": "right"},
    "done/loss-bounds-count": {"text": "", "mark": "right"},
    "code/write-softmax": {"text": "def softmax(s):\n    pass", "mark": "right"},
    f"cell/{LOSS}/product": {"text": "print('λ')"},
}


@pytest.mark.parametrize("source", ["browser", "file"])
@pytest.mark.parametrize("from_disk", [False, True])
def test_work_of_the_first_release_opens_whole(visit, source, from_disk):
    page = visit("exercises", from_disk=from_disk)
    if source == "browser":
        keep(page, FIRST_RELEASE)
    else:
        expect(import_file(page, file_of(FIRST_RELEASE))).to_contain_text("Imported 6")
    expect(page.locator("#listed-loss-bounds-count")).to_contain_text("solved")
    expect(page.locator("#listed-write-softmax")).to_contain_text("not yet checked")
    assert json.loads(exported(page)) == json.loads(file_of(FIRST_RELEASE))

    page.locator("#listed-two-drops a").click()
    expect(box(page, HALF)).to_have_value("0,693")
    expect(page.locator(f'[data-work="{HALF}"]')).to_have_attribute("data-state", "right")
    expect(box(page, NINETY)).to_have_value("0.1")
    expect(page.get_by_label("From 0.5 to 0.01")).to_be_checked()
    expect(page.locator("#loss-bounds-count")).to_have_attribute("data-progress", "solved")
    starter = Bench.starter(page, "write-softmax")
    expect(starter.box.locator("pre:visible")).to_have_text("def softmax(s): pass")
    expect(starter.status).to_contain_text("not yet checked")
    expect(Bench.cell(page, "product").box.locator(".own-code")).to_have_text("print('λ')")
    assert kept(page) == FIRST_RELEASE


def test_a_released_export_keeps_its_texts_and_the_marks_whose_checks_stand(visit):
    page, file = visit("exercises"), (RELEASED / "export.json").read_text()
    expect(import_file(page, file)).to_contain_text("Imported 4")
    expect(page.locator("#listed-write-softmax")).to_contain_text("solved")
    assert json.loads(exported(page)) == json.loads(file)


def test_a_bad_file_changes_nothing(visit):
    page, mine, good = visit("exercises"), {HALF: {"text": "mine"}}, {NINETY: {"text": "1"}}
    keep(page, mine)
    for content, words in [
        (file_of(good)[:-3], "not exported from this book"),
        (file_of(good | {"code/a": {"text": 1}}), "is damaged. Nothing"),
        ("null", "not exported from this book"),
        (file_of(good | {"code/a": {"text": "", "mark": "?"}}), "is damaged. Nothing"),
        (file_of(good, format="other"), "not exported from this book"),
        (file_of([]), "is damaged. Nothing"),
        (file_of(good, version=2), "newer edition"),
        (file_of({"code/a": {"text": "x" * 5_000_000}}), "larger than 5 MB"),
    ]:
        expect(import_file(page, content)).to_contain_text(words)
        assert kept(page) == mine


def test_an_import_that_does_not_fit_changes_nothing(visit):
    page, mine = visit("exercises"), {HALF: {"text": "a long reply " * 9}}
    keep(page, mine)
    page.evaluate("localStorage.room = 'x'.repeat(500)")
    page.evaluate(FILL_STORAGE)
    page.evaluate("delete localStorage.room")  # enough for the import to begin
    before = page.evaluate("({...localStorage})")
    entries = {"code/a": {"text": "1"}, HALF: {"text": "1"}, "code/b": {"text": "x" * 1000}}
    import_file(page, file_of(entries))
    page.get_by_label("The file’s").check()
    press(page, "Finish the import")
    expect(page.locator('[data-role="message"]')).to_contain_text("blocked or full")
    assert page.evaluate("({...localStorage})") == before


@pytest.mark.parametrize("trouble", [BLOCK_STORAGE, FILL_STORAGE], ids=["blocked", "full"])
def test_without_storage_the_page_works_and_says_so(visit, trouble):
    page = visit(LOSS)
    page.evaluate(trouble)
    answer(page, HALF, "0.693")
    expect(page.locator("#two-drops")).to_have_attribute("data-state", "right")
    expect(page.get_by_role("alert")).to_contain_text("cannot save")
    starter = Bench.starter(page, "write-loss")
    starter.role("edit").click()
    starter.type("a = 1")
    assert json.loads(exported(page))["entries"] == {
        HALF: {"text": "0.693", "mark": "right"},
        "code/write-loss": {"text": "a = 1"},
    }
    press(page, "Dismiss")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_work_is_saved_once_there_is_room_again(visit):
    page = visit(LOSS)
    page.evaluate(FILL_STORAGE)
    answer(page, HALF, "0.693")
    assert kept(page) == {}
    page.evaluate("localStorage.clear()")
    answer(page, NINETY, "0.105")
    assert kept(page).keys() == {HALF, NINETY}
    expect(page.get_by_role("alert")).to_have_count(0)
