"""The frame around the text: contents, search and the theme switch."""

import re

import pytest
from playwright.sync_api import expect

BLOCKED = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("blocked", "SecurityError"); }
})"""
FULL = """Storage.prototype.setItem = () => {
  throw new DOMException("full", "QuotaExceededError");
}"""


def tab_to(page, control):
    for _ in range(30):
        page.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            return
    pytest.fail(f"the keyboard does not reach {control}")


def theme_of(page):
    return page.locator("html").get_attribute("data-theme")


def switch(page):
    return page.get_by_role("button", name="Dark theme")


def contents(page):
    return page.get_by_role("navigation", name="Contents")


def test_contents_work_by_keyboard_on_a_phone(visit):
    page = visit("reference/data", width=360)
    button = page.get_by_role("button", name="Contents")
    expect(contents(page)).to_be_hidden()
    tab_to(page, button)
    page.keyboard.press("Enter")
    expect(contents(page).locator("[aria-current=page]")).to_have_text("Data and credits")
    page.keyboard.press("Escape")
    expect(contents(page)).to_be_hidden()
    expect(button).to_be_focused()

    page.keyboard.press("Enter")
    tab_to(page, contents(page).get_by_role("link", name="The loss"))
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("chapters/04-loss.html"))


@pytest.mark.parametrize("width", [360, 1280])
def test_book_is_navigable_with_scripts_off(visit, width):
    page = visit("index", width=width, java_script_enabled=False)
    expect(switch(page)).to_be_hidden()
    if width == 360:
        page.get_by_role("button", name="Contents").click()
    contents(page).get_by_role("link", name="The loss").click()
    page.locator("a[rel=next]").press("Enter")
    expect(page.locator("h1")).to_contain_text("The penalty")


@pytest.mark.parametrize("width", [360, 1280])
def test_theme_switch_works_by_keyboard_and_is_remembered(visit, width):
    page = visit("reference/data", width=width, color_scheme="light")
    tab_to(page, switch(page))
    page.keyboard.press("Enter")
    page.reload()
    assert theme_of(page) == "dark"
    expect(switch(page)).to_have_attribute("aria-pressed", "true")

    switch(page).click()
    assert theme_of(page) == "light"
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


@pytest.mark.parametrize("storage", [BLOCKED, FULL], ids=["blocked", "full"])
def test_theme_and_search_survive_without_storage(visit, storage):
    page = visit("search", "?q=perceptron", script=storage, color_scheme="light")
    expect(page.get_by_text("passages found")).to_be_visible()
    switch(page).click()
    assert theme_of(page) == "dark"


@pytest.mark.parametrize("from_disk", [False, True])
def test_search_works_by_keyboard_on_a_phone(visit, from_disk):
    page = visit("reference/data", width=360, from_disk=from_disk)
    page.get_by_role("button", name="Contents").press("Enter")
    tab_to(page, page.get_by_role("searchbox"))
    page.keyboard.type("perceptron\n")
    page.locator("#search-results a[href*='07-perceptron']").first.press("Enter")
    expect(page.locator("h1")).to_contain_text("The perceptron")


def test_a_chapter_loads_no_search_index_and_no_icon_font(visit):
    page = visit("chapters/04-loss")
    loaded = page.evaluate("performance.getEntriesByType('resource').map((file) => file.name)")
    assert any("trimmed.css" in url for url in loaded)
    assert [
        url
        for url in loaded
        if re.search("search|passages|previews|fontawesome|bootstrap", url)
    ] == []


def test_a_tap_that_closes_the_menu_presses_nothing_else(visit):
    page = visit("chapters/04-loss", width=360, has_touch=True, is_mobile=True)
    page.evaluate("addEventListener('click', (e) => window.hit = e.target)")
    for place in (345, 400), (335, 26):  # on the text, and on the theme's switch
        page.get_by_role("button", name="Contents").tap()
        page.touchscreen.tap(*place)
        expect(contents(page)).to_be_hidden()
        assert page.evaluate("hit.className") == "frame-scrim"


def test_the_menu_lists_the_sections_and_closes_when_it_should(visit):
    page = visit("chapters/04-loss", width=360, reduced_motion="reduce")
    page.get_by_role("button", name="Contents").click()
    contents(page).get_by_text("On this page").click()
    contents(page).get_by_role("link", name="Computing it safely").click()
    expect(contents(page)).to_be_hidden()
    expect(page.get_by_role("heading", name="Computing it safely")).to_be_in_viewport()

    page.get_by_role("button", name="Contents").click()
    page.set_viewport_size({"width": 1280, "height": 900})
    expect(page.locator(":popover-open")).to_have_count(0)


def test_a_link_into_an_optional_section_opens_it(visit):
    page = visit("chapters/10-descent", "#equation-curvature", reduced_motion="reduce")
    expect(page.locator("#equation-curvature")).to_be_in_viewport()


def test_an_open_solution_is_open_again_after_back(visit):
    page = visit("chapters/04-loss")
    page.locator(".solution > summary").nth(1).click()
    page.locator("a[rel=next]").click()
    page.go_back()
    assert page.locator(".solution").evaluate_all("all => all.map(each => each.open)")[:3] == [
        False,
        True,
        False,
    ]


def test_a_page_from_the_back_forward_cache_takes_the_theme_and_shuts_its_menu(
    caching_browser, site
):
    page = caching_browser.new_page(
        viewport={"width": 360, "height": 700}, color_scheme="light"
    )
    page.goto(f"{site}/chapters/04-loss.html")
    page.evaluate("window.loadedOnce = true")
    page.locator(".solution > summary").first.click()
    page.get_by_role("button", name="Contents").click()
    page.get_by_role("searchbox").press("Enter")
    expect(page.locator("h1")).to_have_text("Search")
    switch(page).click()
    page.evaluate("history.back()")
    page.wait_for_function(
        "window.loadedOnce && document.documentElement.dataset.theme === 'dark'"
    )
    assert page.evaluate("document.querySelector('.solution').open")
    assert page.evaluate("document.querySelector(':popover-open')") is None
