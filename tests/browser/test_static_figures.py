"""The labels of every static form can be read, on a phone and on a wider screen."""

import re
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from tests.support.figures import FIGURES

# In a phone's file the letters are outlines, scaled from a size of 100.
LABELS = """(svg) => {
  const frame = svg.getBoundingClientRect();
  return [...svg.querySelectorAll("text, [id^=text_] > g")].map((label) => {
    const [box, { a, b }] = [label.getBoundingClientRect(), label.getScreenCTM()];
    const size = label.matches("text") ? parseFloat(getComputedStyle(label).fontSize) : 100;
    // A line of text has blank room above and below its letters.
    const blank = label.matches("text") ? 0.3 * size : 0;
    const [dx, dy] = [blank * Math.abs(b), blank * Math.abs(a)];
    return {
      words: label.textContent.trim() || label.previousSibling.previousSibling?.data,
      size: size * Math.hypot(a, b),
      left: box.left + dx - frame.left, right: box.right - dx - frame.left,
      top: box.top + dy - frame.top, bottom: box.bottom - dy - frame.top,
      cut: box.left + dx < frame.left || box.right - dx > frame.right
        || box.top + dy < frame.top || box.bottom - dy > frame.bottom,
    };
  }).filter(({ left, right }) => right > left);
}"""


def touch(one, other):
    return all(
        min(one[end], other[end]) > max(one[start], other[start]) - gap
        for start, end, gap in [("left", "right", 1), ("top", "bottom", 0)]
    )


def faults_of(svg):
    labels = svg.evaluate(LABELS)
    assert labels
    return [
        *(f"{each['words']}: {each['size']:.1f} px" for each in labels if each["size"] < 11),
        *(f"{each['words']}: cut off" for each in labels if each["cut"]),
        *(f"{a['words']}: on {b['words']}" for a, b in combinations(labels, 2) if touch(a, b)),
    ]


@pytest.mark.parametrize("chapter", sorted(set(FIGURES.values())))
def test_no_label_is_small_or_cut_or_on_another(visit, chapter):
    names = [name for name, page in FIGURES.items() if page == chapter]
    page = visit(chapter, width=541, java_script_enabled=False)  # just wider than a phone
    faults = {}
    for name in names:
        svg = page.locator(f"#fig-{name} .figure-static svg:visible")
        assert len(svg.get_attribute("aria-label")) > 60, name
        faults[f"{name}, wide"] = faults_of(svg)

    page.set_viewport_size({"width": 360, "height": 900})
    assert page.locator(".figure-static svg:visible").count() == 0
    shown = [
        page.locator(f"#fig-{name} img:visible").evaluate("(i) => [i.src, i.width, i.height]")
        for name in names
    ]
    page.route("**/favicon.ico", lambda route: route.fulfill(status=204))
    for name, (file, width, height) in zip(names, shown, strict=True):
        page.set_viewport_size({"width": width, "height": height})
        page.goto(file)
        faults[f"{name}, narrow"] = faults_of(page.locator("svg"))
    assert {name: found for name, found in faults.items() if found} == {}


def test_only_a_phone_fetches_the_narrow_form_and_it_follows_the_theme(visit):
    page = visit("chapters/06-testing", "#fig-learning-curve")
    figure = page.locator("#fig-learning-curve .figure-static")

    def fetched():
        names = page.evaluate(
            "performance.getEntriesByType('resource').map((each) => each.name)"
        )
        return re.findall(r"learning-curve\.(\w+)\.svg", " ".join(names))

    def shades():
        figure.scroll_into_view_if_needed()
        figure.locator("img:visible").evaluate("(image) => image.decode()")
        picture = Image.open(BytesIO(figure.screenshot())).convert("L")
        return picture.getpixel((picture.width - 20, 10)), *picture.getextrema()

    page.wait_for_load_state("networkidle")
    assert fetched() == []
    page.set_viewport_size({"width": 360, "height": 900})
    ground, darkest, _ = shades()
    assert darkest < 50 < 250 < ground
    assert fetched() == ["light"]
    page.emulate_media(color_scheme="dark")
    page.wait_for_selector("html[data-theme=dark]")
    ground, _, lightest = shades()
    assert ground < 30 < 210 < lightest
