"""In its chapter, and over its whole range, a figure can be read and fits the screen."""

import pytest
from playwright.sync_api import expect

from tests.support.explorables import PAGE_OF, ROOM_ON_A_PHONE, SWEEP, find_figure

NOTE_HEIGHTS = """window.heights = {};
(function note() {
  for (const figure of document.querySelectorAll("figure:has(figcaption) [data-figure]"))
    (heights[figure.dataset.figure] ??= new Set()).add(figure.offsetHeight);
  requestAnimationFrame(note);
})()"""
HEIGHTS = """async () => {
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return Object.fromEntries(Object.entries(heights).map(([name, seen]) => [name, seen.size]));
}"""
RIGHT_EDGE = "(all) => Math.max(...all.map((each) => each.getBoundingClientRect().right))"


def settled(visit, chapter, **options):
    """The chapter's explorable figures, each of one height since its first frame."""
    page = visit(chapter, script=NOTE_HEIGHTS, reduced_motion="reduce", **options)
    figures = {name: find_figure(page, name) for name in PAGE_OF if PAGE_OF[name] == chapter}
    heights = page.evaluate(HEIGHTS)
    assert {name: heights[name] for name in figures} == dict.fromkeys(figures, 1)
    return page, figures


@pytest.mark.parametrize("chapter", sorted(set(PAGE_OF.values())))
def test_on_a_phone(visit, chapter):
    _, figures = settled(visit, chapter, width=360, has_touch=True, is_mobile=True)
    for name, figure in figures.items():
        body = figure.locator(".figure-body")
        opening = body.text_content()
        control = figure.locator('input[type="range"], input[type="radio"], td[tabindex]').first
        control.tap(position={"x": 0.85 * control.bounding_box()["width"], "y": 12})
        assert body.text_content() != opening, name
        assert figure.locator(".figure-live *").evaluate_all(RIGHT_EDGE) <= 360, name
        figure.get_by_role("button", name="Reset").tap()
        faults = figure.evaluate(SWEEP, {"mostStates": 40, "tallest": ROOM_ON_A_PHONE})
        assert faults == {}, name


@pytest.mark.parametrize("chapter", sorted(set(PAGE_OF.values())))
def test_on_a_wide_screen_and_on_paper(visit, chapter):
    page, figures = settled(visit, chapter)
    for width in [1280, 600]:  # at 600 a pair of charts is at its narrowest
        page.set_viewport_size({"width": width, "height": 900})
        page.wait_for_function("""() => [...document.querySelectorAll(".chart > svg")]
            .every(svg => svg.width.baseVal.value === svg.parentElement.clientWidth)""")
        for name, figure in figures.items():
            assert figure.evaluate(SWEEP, {"mostStates": 15, "tallest": 700}) == {}, name
            expect(figure.locator(".figure-static svg")).to_be_hidden()
    page.emulate_media(media="print")
    for figure in figures.values():
        expect(figure.locator(".figure-static svg")).to_be_visible()
        expect(figure.locator(".figure-live")).to_be_hidden()
