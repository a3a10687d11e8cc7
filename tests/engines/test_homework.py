"""A sheet worked in Firefox or WebKit, and then marked."""

import shutil

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from tests.engines.page import Bench, Page
from tests.engines.test_work_from_disk import CATCH_DOWNLOAD, box, wait_for
from tests.support.classroom import OWN, command, rows_of, write_sheet
from tests.support.hosting import hosted

MARGINS = "def margins(s): return np.diff(np.sort(s))[:, -1]"


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    shutil.copy(OWN, folder)
    made = write_sheet(folder, ["my-lead", "my-margins", "my-ties"], own="mine.md")
    command("homework", made, "site")
    return made


def test_the_marker_finds_the_numbers_that_the_student_saw(driver, sheet, tmp_path):
    page = Page(driver)
    with hosted(sheet.file.with_name("site")) as address:
        driver.get(address + "/index.html")
        page.type('[data-role="student"]', "Zoë Straße" + Keys.ENTER)
        drawn = driver.find_elements(By.CSS_SELECTOR, ".drawn annotation")
        ahead, behind = (each.get_property("textContent") for each in drawn)
        page.type(box("answer/my-lead/p"), f"1/(1+exp({behind}-({ahead}))){Keys.ENTER}")
        starter = Bench.starter(page, "my-margins")
        starter.click("edit")
        starter.type(MARGINS)
        starter.press("check")
        assert "The examples work" in starter.text("status")
        page.type('[data-role="proof"]', "Two are equal.")

        driver.refresh()
        driver.execute_script(CATCH_DOWNLOAD)
        page.click('[data-role="hand-in"]')
        wait_for(page, "message", "Still blank: exercise 1 (answer 2).")
        file = page.until(lambda: driver.execute_script("return window.file"), "a download")
    (tmp_path / "work.json").write_text(file)
    command("mark", sheet, tmp_path / "work.json", tmp_path / "marks.csv")
    (row,) = rows_of(tmp_path / "marks.csv")
    columns = "student", "my-lead", "my-margins", "to read", "notes"
    assert [row[name] for name in columns] == ["Zoë Straße", "0.5", "1", "1", ""]
