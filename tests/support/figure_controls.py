"""Work a figure's controls, and read its numbers."""

import pytest


def slide(figure, label, text):
    """Step a slider along with the keyboard until it shows the text."""
    slider = figure.get_by_role("slider", name=label, exact=True)
    slider.press("Home")
    for _ in range(int(slider.get_attribute("max"))):
        if slider.get_attribute("aria-valuetext") == text:
            break
        figure.page.keyboard.press("ArrowRight")
    assert slider.get_attribute("aria-valuetext") == text


def choose(figure, name):
    figure.get_by_role("radio", name=name, exact=True).check()


def shown(figure, name):
    text = figure.locator(f'[data-value="{name}"]').text_content()
    return text.replace(",", "").replace("−", "-")


def assert_shows(figure, values):
    """Each number must be right to the last place that is shown."""
    for name, value in values.items():
        text = shown(figure, name)
        unit = 10.0 ** -len(text.partition(".")[2])
        assert float(text) == pytest.approx(value, abs=0.52 * unit), name
