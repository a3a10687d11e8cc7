"""Search, and Export."""

import json

import pytest
from selenium.webdriver import Keys

from tests.engines.test_work_from_disk import CATCH_DOWNLOAD, HALF, LOSS, box

everywhere = pytest.mark.parametrize("from_disk", [False, True], ids=["served", "from disk"])


@everywhere
def test_search_and_export(visit, from_disk):
    page = visit("search", "?q=regularization", from_disk=from_disk)
    page.click("#search-results a")
    assert page.text("#defined-regularisation mark") == "regularisation"

    visit(LOSS, from_disk=from_disk).type(box(HALF), "ln(2)" + Keys.ENTER)
    page = visit("exercises", from_disk=from_disk)
    page.driver.execute_script(CATCH_DOWNLOAD)
    page.click('[data-role="export"]')
    file = page.until(lambda: page.driver.execute_script("return window.file"), "a download")
    assert json.loads(file)["entries"][HALF]["text"] == "ln(2)"
