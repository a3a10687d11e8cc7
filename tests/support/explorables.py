"""Where the explorable figures are, and how to work them."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.hosting import PAGES, source_of

# A figure is explorable if its directive has :data:.
PAGE_OF = {
    name: page
    for page in PAGES
    for name in re.findall(r"\{book-figure\} (\S+)\n(?::.*\n)*?:data:", source_of(page))
}

# UCI "Pen-Based Recognition of Handwritten Digits", by E. Alpaydin and F. Alimoglu, CC BY 4.0.
PEN_DIGITS = json.loads((Path(__file__).parent / "pen-strokes.json").read_text())

ROOM_ON_A_PHONE = 640 - 52  # the screen's height, less the bar
SWEEP = (Path(__file__).parent / "figure_sweep.js").read_text()

REPLAY = """async (pad, drawings) => {
  const part = (role) => pad.querySelector(`[data-role="${role}"]`);
  const readings = [];
  for (const strokes of drawings) {
    part("clear").click();
    await null;
    const box = part("surface").getBoundingClientRect();
    const send = (type, [x, y]) => part("surface").dispatchEvent(new PointerEvent(type, {
      clientX: box.x + x * box.width, clientY: box.y + y * box.height, bubbles: true }));
    for (const stroke of strokes) {
      send("pointerdown", stroke[0]);
      stroke.forEach((point) => send("pointermove", point));
      send("pointerup", stroke.at(-1));
      await null;
    }
    readings.push(part("prediction").textContent);
  }
  return readings;
}"""


def find_figure(page, name):
    """Scroll to a figure, and wait until it has all its data."""
    figure = page.locator(f'[data-figure="{name}"]')
    figure.scroll_into_view_if_needed()
    expect(figure.locator(".figure-body")).to_have_attribute("aria-busy", "false")
    return figure


def share_of_pen_digits_read(pad):
    readings = pad.evaluate(REPLAY, [[digit["points"]] for digit in PEN_DIGITS])
    pairs = zip(readings, PEN_DIGITS, strict=True)
    return sum(reading == str(digit["label"]) for reading, digit in pairs) / len(PEN_DIGITS)
