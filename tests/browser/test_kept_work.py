"""Nothing typed is lost."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.workbench import Bench

LOSS = "chapters/04-loss"
PREFIX = "teaching-a-reader:1:"
HALF, NINETY = "answer/two-drops/at_half", "answer/two-drops/at_ninety"
BLOCK_STORAGE = """() => void Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied.", "SecurityError") }
})"""
FILL_STORAGE = """() => {
    for (let size = 2 ** 23, n = 0; size >= 1; ) {
        try { localStorage.setItem(`f${n++}`, "x".repeat(size)) } catch { size /= 2 }
    }
}"""


def box(page, name):
    return page.locator(f'[data-work="{name}"] [data-role="answer"]')


def answer(page, name, text):
    box(page, name).fill(text)
    box(page, name).press("Enter")


def another_tab(page, site, name):
    tab = page.context.new_page()
    tab.goto(f"{site}/{name}.html")
    return tab


def kept(page):
    stored = page.evaluate("({...localStorage})")
    return {
        key.removeprefix(PREFIX): json.loads(value)
        for key, value in stored.items()
        if key.startswith(PREFIX)
    }


def keep(page, entries):
    stored = {PREFIX + name: json.dumps(entry) for name, entry in entries.items()}
    page.evaluate("stored => void Object.assign(localStorage, stored)", stored)
    page.reload()


def file_of(entries, **changes):
    return json.dumps(
        {"format": "teaching-a-reader", "version": 1, "entries": entries} | changes
    )


def press(page, words):
    page.get_by_role("button", name=words, exact=True).click()


def import_file(page, content):
    with page.expect_file_chooser() as chooser:
        press(page, "Import")
    file = {"name": "work.json", "mimeType": "application/json", "buffer": content.encode()}
    chooser.value.set_files(file)
    return page.locator('[data-role="message"]')


def exported(page):
    with page.expect_download() as download:
        press(page, "Export")
    return download.value.path().read_text(encoding="utf-8")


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


def test_reset_can_be_undone(visit):
    page, mine = visit(LOSS), {f"cell/{LOSS}/product": {"text": "print('mine')"}}
    keep(page, mine)
    cell = Bench.cell(page, "product")
    expect(cell.status).to_contain_text("The output is the book’s")
    cell.role("reset").click()
    expect(cell.editor).to_contain_text("p_label")
    assert kept(page) == {}
    cell.editor.press("ControlOrMeta+z")
    assert kept(page) == mine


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


@pytest.mark.parametrize(
    ("choice", "texts"),
    [
        ("Cancel", {HALF: "mine", "code/a": "mine"}),
        ("Keep this browser’s", {HALF: "mine", "code/a": "mine", NINETY: "file"}),
        ("Use the file’s", {HALF: "file", "code/a": "mine", NINETY: "file"}),
    ],
)
def test_import_asks_before_it_replaces(visit, choice, texts):
    page = visit("exercises")
    keep(page, {HALF: {"text": "mine"}, "code/a": {"text": "mine"}})
    message = import_file(page, file_of({HALF: {"text": "file"}, NINETY: {"text": "file"}}))
    expect(message).to_contain_text("another version of 1 piece")
    press(page, choice)
    assert {name: entry["text"] for name, entry in kept(page).items()} == texts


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
    page.evaluate(FILL_STORAGE)
    import_file(page, file_of({HALF: {"text": "1"}, "code/a": {"text": "x" * 1000}}))
    press(page, "Use the file’s")
    expect(page.locator('[data-role="message"]')).to_contain_text("blocked or full")
    assert kept(page) == mine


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
