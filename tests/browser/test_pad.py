import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.explorables import REPLAY, find_figure, share_of_pen_digits_read
from tests.support.finger import Finger, point_in


def arc(x, y, across, down, start, end):
    angles = np.radians(np.linspace(start, end, 25))
    return np.column_stack([x + across * np.cos(angles), y - down * np.sin(angles)]).tolist()


# Shapes written out for these tests, in a box of height 1, with the pen lifted between strokes.
SHAPES = [
    (0, [arc(0.3, 0.5, 0.3, 0.5, 90, 450)]),
    (1, [[[0.3, 0], [0.3, 1]]]),
    (1, [[[0.45, 0], [0.15, 1]]]),
    (2, [[*arc(0.3, 0.27, 0.28, 0.27, 170, -40), [0, 1]], [[0, 1], [0.65, 1]]]),
    (3, [arc(0.27, 0.24, 0.28, 0.24, 150, -90), arc(0.27, 0.74, 0.33, 0.26, 90, -150)]),
    (4, [[[0.1, 0], [0, 0.6], [0.7, 0.6]], [[0.52, 0], [0.52, 1]]]),
    (4, [[[0.5, 0], [0, 0.68], [0.7, 0.68]], [[0.5, 0], [0.5, 1]]]),
    (5, [[[0.08, 0], *arc(0.27, 0.69, 0.33, 0.31, 130, -150)], [[0.08, 0], [0.6, 0]]]),
    (6, [[*arc(0.5, 0.7, 0.5, 0.7, 90, 180), *arc(0.3, 0.73, 0.3, 0.27, 180, 540)]]),
    (7, [[[0, 0], [0.6, 0], [0.2, 1]]]),
    (7, [[[0, 0], [0.6, 0], [0.2, 1]], [[0.15, 0.52], [0.65, 0.52]]]),
    (8, [arc(0.3, 0.23, 0.24, 0.23, 0, 360), arc(0.3, 0.73, 0.3, 0.27, 0, 360)]),
    (
        9,
        [
            arc(0.3, 0.26, 0.29, 0.26, 0, 360),
            [[0.59, 0.2], *arc(0.3, 0.72, 0.29, 0.28, 0, -150)],
        ],
    ),
]


def placed(strokes, size, corner):
    return [(corner + size * np.array(stroke)).tolist() for stroke in strokes]


@pytest.fixture
def pad(visit):
    return find_figure(visit("index"), "pad")


def prediction(pad):
    return pad.locator('[data-role="prediction"]')


def draw(pad, stroke):
    box, mouse = pad.locator('[data-role="surface"]').bounding_box(), pad.page.mouse
    points = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in stroke]
    mouse.move(*points[0])
    mouse.down()
    for point in points[1:]:
        mouse.move(*point, steps=4)
    mouse.up()


def test_it_reads_most_real_handwriting(pad):
    assert share_of_pen_digits_read(pad) >= 0.8


@pytest.mark.parametrize(("size", "corner"), [(0.8, 0.1), (0.2, 0.02), (0.3, 0.68)])
def test_it_reads_digits_in_several_strokes_at_any_size_and_place(pad, size, corner):
    readings = pad.evaluate(REPLAY, [placed(strokes, size, corner) for _, strokes in SHAPES])
    assert readings == [str(digit) for digit, _ in SHAPES]


def test_a_mouse_draws_and_a_link_keeps_the_drawing(pad):
    draw(pad, [[0.04, 0.04], [0.17, 0.04], [0.09, 0.25]])
    expect(prediction(pad)).to_have_text("7")
    expect(pad.page).to_have_url(re.compile("pad.drawing="))
    pad.page.reload()
    expect(prediction(pad)).to_have_text("7")


def test_nothing_and_a_tap_get_no_prediction(pad):
    pad.locator('[data-role="clear"]').click()
    expect(prediction(pad)).to_have_text("")
    draw(pad, [[0.5, 0.5]])
    expect(prediction(pad)).to_have_text("")


def test_a_dash_and_an_endless_scribble_still_give_numbers(pad):
    scribble = np.random.default_rng(0).random((4000, 2)).tolist()
    for strokes in [[[[0.1, 0.5], [0.9, 0.5]]], [scribble]]:
        assert pad.evaluate(REPLAY, [strokes])[0].isdigit()
        assert "NaN" not in pad.text_content()
    expect(pad.locator(".prompt")).to_have_text("full")


def test_a_finger_draws_without_scrolling_the_page(visit):
    page = visit("index", width=360, has_touch=True, is_mobile=True)
    pad = find_figure(page, "pad")
    before = page.evaluate("scrollY")
    Finger(page).drag(point_in(pad.locator('[data-role="surface"]'), 0.4, 0.9), (0, -165))
    expect(prediction(pad)).to_have_text("1")
    assert page.evaluate("scrollY") == before


def test_clear_answers_a_tap_just_after_a_quick_stroke(visit):
    page = visit("index", width=360, has_touch=True, is_mobile=True)
    pad, finger = find_figure(page, "pad"), Finger(page)
    start = point_in(pad.locator('[data-role="surface"]'), 0.5, 0.1)
    clear = point_in(pad.locator('[data-role="clear"]'))
    for _ in range(3):
        finger.drag(start, (0, 180), fling=True)
        finger.tap(clear)
        expect(prediction(pad)).to_have_text("")
