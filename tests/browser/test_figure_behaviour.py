"""What every explorable figure must do."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.explorables import PAGE_OF, find_figure


def state(figure):
    return figure.locator(".figure-body").text_content()


def main_control(figure):
    return figure.locator('input[type="range"], input:checked, td[tabindex="0"]').first


@pytest.mark.parametrize("name", PAGE_OF)
def test_a_link_restores_the_settings_and_reset_forgets_them(work, name):
    figure = work(name, from_disk=True)
    page, opening = figure.page, state(figure)
    main_control(figure).press("ArrowRight")
    if state(figure) == opening:  # it opens at its end
        main_control(figure).press("ArrowLeft")
    changed = state(figure)
    assert changed != opening
    expect(page).to_have_url(re.compile(rf"\?{name}\..*#fig-{name}$"))
    query = "?" + page.url.partition("?")[2]

    page.reload()
    assert state(find_figure(page, name)) == changed
    figure.get_by_role("button", name="Reset").click()
    assert state(figure) == opening
    expect(page).not_to_have_url(re.compile(r"\?"))

    for damage in ["%3Cb%3E1e99%E0%A4%A", "-1.234567"]:
        page.goto(
            page.url.partition("#")[0].partition("?")[0]
            + re.sub("=[^&#]*", f"={damage}", query)
        )
        assert state(find_figure(page, name)) == opening


def test_large_data_waits_until_its_figure_is_near(visit):
    page = visit(PAGE_OF["confusion"])
    fetched = """() => performance.getEntriesByType("resource")
        .flatMap((each) => each.name.match(/figures\\/([\\w-]+)/)?.[1] ?? [])"""
    page.wait_for_load_state("networkidle")
    assert page.evaluate(fetched) == []
    find_figure(page, "confusion")
    assert page.evaluate(fetched) == ["confusion"]


def test_pictures_that_have_not_arrived_are_not_blank_paper(visit):
    page = visit("figures/hops")
    page.route("**/_static/figures/*", lambda route: None)  # never answered
    for name in ["learning", "one-loss", "confusion", "perceptron"]:
        page.goto(page.url.rpartition("/")[0] + f"/{name}.html")
        picture = page.locator(f'[data-figure="{name}"] .pixels').first
        expect(picture).to_have_accessible_name(re.compile("not loaded"))
        expect(picture).to_be_visible()
        expect(picture).to_have_css("background-image", re.compile("gradient"))
        expect(picture.locator("canvas")).to_be_hidden()


@pytest.mark.parametrize("name", ["learning", "descent", "valley"])
def test_the_first_play_is_from_the_start_and_later_ones_go_on(work, name):
    figure = work(name)
    page = figure.page
    page.clock.install(time=0)
    page.clock.pause_at(60)
    slider, button = figure.locator(".player input"), figure.locator(".player > button")
    button.click()
    expect(slider).to_have_attribute("aria-valuetext", "0")
    slider.fill("3")
    button.click()
    expect(button).to_have_text("Pause")
    expect(slider).to_have_value("3")


def test_each_walk_of_descent_has_its_own_line_in_the_key(work):
    figure = work("descent")
    strokes = """(all) => all.map((line) => getComputedStyle(line))
        .map((style) => `${style.strokeWidth} ${style.strokeDasharray}`)"""
    key = figure.locator(".choice line").evaluate_all(strokes)
    assert len(set(key)) == 4
    for button, stroke in zip(figure.get_by_role("radio").all(), key, strict=True):
        button.check()
        _floor, *walks = figure.locator(".chart").first.locator(".curve").evaluate_all(strokes)
        assert sorted(walks) == sorted(key)
        assert walks[-1] == stroke


def test_a_number_beyond_the_last_image_gives_the_last_and_says_so(work):
    figure = work("one-loss")
    box, slider = figure.get_by_role("spinbutton"), figure.get_by_role("slider")
    box.clear()
    box.press_sequentially("3823")
    expect(slider).to_have_value("3822")
    assert "0 to 3822" in box.evaluate("(box) => box.validationMessage")
    box.blur()
    expect(box).to_have_value("3822")


def test_dragging_on_a_chart_moves_the_slider(work):
    figure = work("objective-line")
    box = figure.locator(".chart").bounding_box()
    mouse = figure.page.mouse
    mouse.move(box["x"] + 200, box["y"] + 100)
    mouse.down()
    mouse.move(box["x"] + box["width"] - 5, box["y"] + 100, steps=3)
    expect(figure.get_by_role("slider", name="t")).to_have_attribute("aria-valuetext", "3.00")


def test_a_static_figure_follows_the_dark_theme(visit):
    def brightness(scheme):
        page = visit("chapters/06-testing", color_scheme=scheme)
        text = page.locator("#fig-learning-curve text", has_text="misread")
        return sum(
            map(int, re.findall(r"\d+", text.evaluate("(t) => getComputedStyle(t).fill")))
        )

    assert brightness("light") < 200 < 600 < brightness("dark")
