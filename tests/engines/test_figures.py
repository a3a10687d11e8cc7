"""The explorable figures and the pad in Firefox and WebKit."""

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.support.explorables import PAGE_OF, SWEEP

served_and_from_disk = pytest.mark.parametrize(
    "from_disk", [False, True], ids=["served", "from disk"]
)


def loaded(page, name):
    """Scroll to a figure, wait for all its data, and return its selector."""
    figure = f'[data-figure="{name}"]'
    page.click(f"{figure} .figure-head p")
    page.find(f'{figure} [aria-busy="false"]')
    return figure


def drag(page, selector, points):
    """The points are in shares of the element's width and height."""
    element = page.find(selector)
    page.driver.execute_script(
        "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element
    )
    width, height = element.rect["width"], element.rect["height"]
    first, *rest = [(round((x - 0.5) * width), round((y - 0.5) * height)) for x, y in points]
    mouse = ActionChains(page.driver, duration=0)
    mouse.move_to_element_with_offset(element, *first).click_and_hold()
    for point in rest:
        mouse.move_to_element_with_offset(element, *point)
    mouse.release().perform()


def assert_reads(page, selector, text):
    page.until(lambda: page.text(selector) == text, f"{selector} to read {text!r}")


@served_and_from_disk
def test_the_pad_and_each_kind_of_control(visit, from_disk):
    page = visit("index", from_disk=from_disk)
    drag(page, '[data-role="surface"]', [(0.2, 0.2), (0.7, 0.2), (0.55, 0.5), (0.4, 0.85)])
    assert_reads(page, '[data-role="prediction"]', "7")
    page.click('[data-role="clear"]')
    assert_reads(page, '[data-role="prediction"]', "")

    page = visit(PAGE_OF["descent"], "?descent.step=0", from_disk=from_disk)
    figure = loaded(page, "descent")
    assert_reads(page, f'{figure} [data-value="J"]', "8,802.78")  # 3,823 log 10
    assert page.find(f"{figure} .pixels").get_attribute("aria-label") == "Picture for 0"
    page.click(f'{figure} [aria-label="step: one forward"]')
    assert_reads(page, f"{figure} .slider b", "1")
    drag(page, f"{figure} .chart > svg", [(0.4, 0.5), (0.7, 0.5), (0.99, 0.5)])
    assert_reads(page, f"{figure} .slider b", "1,000")
    page.until(lambda: "descent.step=1000" in page.driver.current_url, "the address to follow")

    page = visit(PAGE_OF["one-loss"], from_disk=from_disk)
    figure = loaded(page, "one-loss")
    page.type(f'{figure} [type="number"]', "3823")
    assert_reads(page, f"{figure} .slider b", "3822")
    page.find(f'{figure} [type="range"]').send_keys(Keys.HOME)
    assert_reads(page, f'{figure} [data-value="label"]', "0")


def test_every_figure_can_be_read(visit):
    for name, chapter in PAGE_OF.items():
        page = visit(chapter)
        figure = page.find(loaded(page, name))
        limits = {"mostStates": 5, "tallest": 700}
        assert (
            page.driver.execute_script(f"return (\n{SWEEP})(...arguments)", figure, limits)
            == {}
        ), name
