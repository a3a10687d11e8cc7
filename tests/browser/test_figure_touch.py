"""A finger can scroll past a figure, or work it."""

import pytest
from playwright.sync_api import expect

from tests.support.explorables import PAGE_OF, find_figure
from tests.support.finger import Finger, point_in

CENTRE = "(part) => part.scrollIntoView({block: 'center', behavior: 'instant'})"


def on_a_phone(visit, name):
    page = visit(PAGE_OF[name], width=360, has_touch=True, is_mobile=True)
    return find_figure(page, name), Finger(page)


@pytest.mark.parametrize("name", ["dot-product", "two-spaces", "descent"])
def test_scrolling_changes_nothing_but_a_tap_or_a_sideways_drag_does(visit, name):
    figure, finger = on_a_phone(visit, name)
    body = figure.locator(".figure-body")
    parts = figure.locator('.chart > svg, .pixels[role="slider"], [type="range"]').all()
    assert parts
    for part in parts:
        part.evaluate(CENTRE)
        before, top = body.text_content(), figure.page.evaluate("scrollY")
        finger.drag(point_in(part, 0.8), (-12, -60), steps=12)
        figure.page.wait_for_function("(top) => scrollY > top", arg=top)
        assert body.text_content() == before

        finger.drag(point_in(part, 0.9), (-40, 4))
        expect(body).not_to_have_text(before)
        before = body.text_content()
        finger.tap(point_in(part, 0.35, 0.6))
        expect(body).not_to_have_text(before)


@pytest.mark.parametrize(
    ("name", "label", "texts"),
    [
        ("perceptron", "update", ["2", "1", "1"]),
        ("staircase", "change", ["+0.51", "+0.50", "+0.49"]),
    ],
)
def test_buttons_take_single_steps_and_stop_at_the_end(visit, name, label, texts):
    figure, finger = on_a_phone(visit, name)
    slider = figure.get_by_role("slider", name=label)
    slider.evaluate(CENTRE)
    for way, text in zip(["forward", "back", "back"], texts, strict=True):
        finger.tap(point_in(figure.get_by_role("button", name=f"{label}: one {way}")))
        expect(slider).to_have_attribute("aria-valuetext", text)


@pytest.mark.parametrize("scaling", ["zoom: 0.6", "transform: scale(0.6)"])
def test_a_chart_that_is_scaled_knows_where_it_is_pressed(visit, scaling):
    figure = find_figure(visit(PAGE_OF["objective-line"]), "objective-line")
    figure.evaluate("(figure, style) => (figure.style = style)", scaling)
    figure.page.mouse.click(*point_in(figure.locator(".chart .ring")))
    expect(figure.get_by_role("slider", name="t")).to_have_attribute("aria-valuetext", "1.00")
