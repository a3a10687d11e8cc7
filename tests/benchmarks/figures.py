"""The explorable figures, in Chromium."""

import numpy as np

from book.chromium import chromium
from tests.support.explorables import PAGE_OF, PEN_DIGITS, find_figure, share_of_pen_digits_read
from tests.support.hosting import hosted

from .measure import Row

FRAME = 16
MOVES = 40

# One use of the figure's busiest control: a slider, else the pad, a cell or a choice.
MOVE = """(figure, n) => {
  const all = (selector) => figure.querySelectorAll(selector);
  const [slider, surface] = [all("[type=range]")[0], all("[data-role=surface]")[0]];
  if (slider) {
    slider.value = (7 * n + 1) % (Number(slider.max) + 1);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (surface) {
    const { x, y, width } = surface.getBoundingClientRect();
    const [clientX, clientY] = [x + width * (0.5 + 0.3 * Math.sin(n / 3)), y + width * n / 45];
    const type = n ? "pointermove" : "pointerdown";
    surface.dispatchEvent(new PointerEvent(type, { clientX, clientY }));
  } else {
    const choices = all("td").length ? all("td") : all("[type=radio]");
    choices[(11 * n + 1) % choices.length].click();
  }
}"""
# Each move is made as a frame begins, and the message arrives once that frame is painted.
TIMED = f"""async (figure, count) => {{
  const [move, times, channel] = [{MOVE}, [], new MessageChannel()];
  for (let n = 0; n < count; n++) {{
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    move(figure, n);
    channel.port2.postMessage(0);
    await new Promise((done) => (channel.port1.onmessage = done));
    times.push(performance.now() - start);
    await new Promise((done) => setTimeout(done, 20));
  }}
  return times;
}}"""


def redraw_time(browser, site, name):
    page = browser.new_page()
    page.goto(f"{site}/{PAGE_OF[name]}.html")
    figure = find_figure(page, name)
    times = figure.evaluate(TIMED, MOVES)
    page.close()
    return np.quantile(times, 0.9)


def redraw():
    with chromium() as browser, hosted() as site:
        slowest, name = max((redraw_time(browser, site, name), name) for name in PAGE_OF)
    what = f"redraw of the slowest figure (`{name}`), 90th percentile, against one frame"
    yield Row(what, slowest, FRAME, floor=2, goal=1, at_most=True)


def pad():
    with chromium() as browser, hosted() as site:
        page = browser.new_page()
        page.goto(f"{site}/index.html")
        share = share_of_pen_digits_read(find_figure(page, "pad"))
    what = f"pen digits that the pad misreads, of {len(PEN_DIGITS)}, against the most allowed"
    yield Row(what, 100 * (1 - share), 20, 1, unit="%", at_most=True)
