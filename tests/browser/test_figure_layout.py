"""Over its whole range, a figure's words can be read and the figure fits the screen."""

import pytest

from tests.support.explorables import PAGE_OF, ROOM_ON_A_PHONE, SWEEP, find_figure


@pytest.mark.parametrize("name", PAGE_OF)
def test_no_label_is_small_cut_or_covered_and_it_fits_the_screen(visit, name):
    page = visit(PAGE_OF[name], width=360)
    figure = find_figure(page, name)
    assert figure.evaluate(SWEEP, {"mostStates": 800, "tallest": ROOM_ON_A_PHONE}) == {}

    for width in [600, 1280]:  # at 600 a pair of charts is at its narrowest
        page.set_viewport_size({"width": width, "height": 900})
        page.wait_for_function("""() => [...document.querySelectorAll(".chart > svg")]
            .every(svg => svg.width.baseVal.value === svg.parentElement.clientWidth)""")
        assert figure.evaluate(SWEEP, {"mostStates": 30, "tallest": 700}) == {}, width
