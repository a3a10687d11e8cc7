"""Python in the page."""

from book.chromium import chromium
from tests.support.hosting import hosted
from tests.support.workbench import Bench

from .measure import Row

FIRST_FIT = """\
import time
began = time.perf_counter()
import reader_core as rc
train, test = rc.load_optdigits()
rc.fit(train)
print(1000 * (time.perf_counter() - began))
"""


def fit():
    with chromium() as browser, hosted() as site:
        page = browser.new_page()
        page.goto(f"{site}/chapters/10-descent.html")
        cell = Bench.cell(page, "load")
        cell.press("run")  # this cell fits nothing, so the fit below is Python's first
        milliseconds = float(cell.run(FIRST_FIT))
    what = "loading the digits and a first `fit` in the page, against the time allowed"
    yield Row(what, milliseconds, 2000, 1)
