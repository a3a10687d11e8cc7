"""From disk, Firefox gives each page its own storage. The exercise list must reach them all."""

import json
import shutil

import pytest
from selenium.webdriver import Keys

from tests.engines.page import Bench, Page
from tests.support.hosting import SITE
from tests.support.saved_work import PREFIX, file_of

pytestmark = pytest.mark.parametrize("driver", ["firefox"], indirect=True)

LOSS, LAMBDA = "chapters/04-loss", "chapters/12-lambda"
HALF, COUNT = "answer/two-drops/at_half", "answer/shuffled-pixels/count"
CATCH_DOWNLOAD = """
    window.file = null;
    HTMLAnchorElement.prototype.click = async function () {
        window.file = await (await fetch(this.href)).text();
    }"""


def box(name):
    return f'[data-work="{name}"] [data-role="answer"]'


def wait_for(page, role, words):
    page.until(lambda: words in page.text(f'[data-role="{role}"]'), words)


def exported(page, *buttons):
    page.driver.execute_script(CATCH_DOWNLOAD)
    for selector in '[data-role="export"]', *buttons:
        page.click(selector)
    file = page.until(lambda: page.driver.execute_script("return window.file"), "a download")
    return {name: entry["text"] for name, entry in json.loads(file)["entries"].items()}


def test_export_clear_import_and_undo_reach_every_page(visit, tmp_path):
    page = visit(LOSS, from_disk=True)
    page.type(box(HALF), "0.693" + Keys.ENTER)
    starter = Bench.starter(page, "write-loss")
    starter.click("edit")
    starter.type("mine = 1")
    visit(LAMBDA, from_disk=True).type(box(COUNT), "7")
    work = {HALF: "0.693", "code/write-loss": "mine = 1", COUNT: "7"}

    page = visit("exercises", from_disk=True)
    assert (
        page.driver.execute_script("return localStorage[arguments[0]]", PREFIX + HALF) is None
    )
    assert exported(page) == work
    assert "begun" in page.text("#listed-shuffled-pixels")

    page.click('[data-role="clear-work"]')
    page.click('[data-role="replies"] button')
    wait_for(page, "message", "removed")
    file = tmp_path / "work.json"
    file.write_text(file_of({HALF: {"text": "0.5"}}))
    page.find('[data-role="file"]').send_keys(str(file))
    wait_for(page, "message", "Imported 1")
    assert exported(page) == {HALF: "0.5"}
    assert visit(LOSS, from_disk=True).find(box(HALF)).get_property("value") == "0.5"

    page = visit("exercises", from_disk=True)
    page.click('[data-role="undo-import"]')
    wait_for(page, "message", "undone")
    assert visit(LOSS, from_disk=True).find(box(HALF)).get_property("value") == ""


def test_what_the_first_release_imported_into_the_list_reaches_its_chapter(visit):
    visit(LOSS, from_disk=True).type(box(HALF), "typed")
    page = visit("exercises", from_disk=True)
    imported = {PREFIX + name: '{"text": "imported"}' for name in (HALF, COUNT)}
    page.driver.execute_script("Object.assign(localStorage, arguments[0])", imported)
    page = visit("exercises", from_disk=True)
    assert exported(page) == {HALF: "typed", COUNT: "imported", f"copy/{HALF}": "imported"}
    assert visit(LAMBDA, from_disk=True).find(box(COUNT)).get_property("value") == "imported"


def test_a_page_that_cannot_be_read_is_named_before_anything_is_exported(driver, tmp_path):
    book = tmp_path / "book"
    shutil.copytree(SITE, book, ignore=shutil.ignore_patterns("python", "12-lambda.html"))
    page = Page(driver)
    driver.get((book / f"{LOSS}.html").as_uri())
    page.type(box(HALF), "0.693")
    driver.get((book / "exercises.html").as_uri())
    wait_for(page, "unreached", LAMBDA)
    assert exported(page, '[data-role="replies"] button') == {HALF: "0.693"}
