"""Python in the page."""

from functools import partial
from statistics import median

from book.chromium import chromium
from tests.support.code_exercises import CODE_EXERCISES
from tests.support.hosting import hosted
from tests.support.workbench import Bench

from .measure import Row, timed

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


def check():
    """Each model solution's first Check, once Python is ready."""
    times = {}
    with chromium() as browser, hosted() as site:
        for label, exercise in CODE_EXERCISES.items():
            page = browser.new_page()
            page.goto(f"{site}/{exercise.chapter}.html")
            starter = Bench.starter(page, label)
            starter.role("edit").click()
            starter.type(exercise.solution)
            starter.press("try")
            times[label], outcome = timed(partial(starter.press, "check"))
            assert outcome == "passed", label
            page.close()
    slowest = max(times, key=times.get)
    what = f"a Check, median of {len(times)} (slowest: `{slowest}`, {times[slowest]:,.0f} ms)"
    yield Row(f"{what}, against the time allowed", median(times.values()), 1000, 1)


HEAP = "import pyodide_js; pyodide_js._module.HEAPU8.length / 1e6"


def language():
    """Chapter 20's top reader, with every cell above it."""
    with chromium() as browser, hosted() as site:
        page = browser.new_page()
        page.goto(f"{site}/chapters/20-next-letter.html")
        Bench.cell(page, "load").press("run")
        cell = Bench.cell(page, "embedding")
        time, outcome = timed(partial(cell.press, "run"))
        assert outcome == "done"
        book = float(cell.box.locator(".cell_output").text_content().split()[0])
        assert abs(float(cell.output.text_content().split()[0]) - book) < 0.05
        megabytes = float(cell.run(HEAP))
    what = "chapter 20 in the page, down to its top reader"
    yield Row(f"{what}: time", time / 1000, 60, 1, "s", at_most=True)
    yield Row(f"{what}: Python's whole memory", megabytes, 100, 1, "MB", at_most=True)


WATCH = """() => new Promise((done) => {
  const part = (selector) => document.querySelector(`#fig-lab ${selector}`);
  const seen = {frames: [], updates: []};
  let [epoch, last] = [part("[data-value=epoch]").textContent, performance.now()];
  // Once the page says that it is running an order, Python is ready.
  new MutationObserver(() => {
    const [status, now] = [part("[data-role=status]").textContent, performance.now()];
    if (/Running|is running/.test(status)) seen.ready ??= now;
    const shown = part("[data-value=epoch]").textContent;
    if (shown !== epoch) seen.updates.push(now);
    epoch = shown;
    if (status.includes("finished")) done(seen);
  }).observe(part(".figure-body"), {subtree: true, characterData: true, childList: true});
  (function frame() {
    if (seen.updates.length) seen.frames.push(performance.now() - last);
    last = performance.now();
    requestAnimationFrame(frame);
  })();
  part("[data-role=start]").click();
})"""


def laboratory():
    with chromium() as browser, hosted() as site:
        page = browser.new_page()
        page.goto(f"{site}/laboratory.html")
        seen = page.evaluate(WATCH)
    times = [update - seen["ready"] for update in seen["updates"]]
    gap = (times[-1] - times[0]) / (len(times) - 1)
    yield Row("laboratory: first point, once Python is ready", times[0], 1000, 1, at_most=True)
    yield Row("laboratory: the usual run", times[-1], 10_000, 1, at_most=True)
    yield Row("laboratory: time between updates", gap, 333, 1, at_most=True)
    yield Row("laboratory: longest frame", max(seen["frames"]), 100, 2, goal=1, at_most=True)
