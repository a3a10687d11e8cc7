"""Present, Copy link, Download, and each figure's own page."""

import re
import zlib

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.explorables import PAGE_OF, find_figure
from tests.support.figures import FIGURES
from tests.support.hosting import SITE

FRAME, PROJECTOR = {"width": 960, "height": 540}, {"width": 1920, "height": 1080}
MEASURE = """async (stage) => {
  await new Promise((next) => requestAnimationFrame(() => requestAnimationFrame(next)));
  const live = stage.querySelector(".figure-live"), bar = stage.querySelector(".stage-bar");
  const shown = live ?? stage.querySelector("svg"), box = shown.getBoundingClientRect();
  return {
    scale: live ? box.width / live.offsetWidth : shown.getScreenCTM().a,
    inside: [box.left, box.top, innerWidth - box.right, bar.offsetTop - box.bottom]
      .every((margin) => margin > -1),
  };
}"""
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("denied", "SecurityError"); } })"""


def tool(page, name, words):
    return page.locator(f'.figure-tools[data-name="{name}"]').get_by_text(words)


def step_size(page):
    return page.locator('[data-figure="hops"]').get_by_role("slider")


def test_every_figure_fits_a_frame_at_full_size_and_links_to_its_passage(visit, site):
    page = visit("figures/pad", script=BLOCK_STORAGE, reduced_motion="reduce")
    page.set_viewport_size(FRAME)
    checksum = zlib.crc32((SITE / "_static/trimmed.css").read_bytes())
    misfits = {}
    for name, chapter in FIGURES.items():
        page.goto(f"{site}/figures/{name}.html")
        if name in PAGE_OF:
            find_figure(page, name)
        fit = page.locator(".stage").evaluate(MEASURE)
        if fit["scale"] < 0.98 or not fit["inside"]:
            misfits[name] = fit
        assert (
            page.locator("h1 a").evaluate("(a) => a.href")
            == f"{site}/{chapter}.html#fig-{name}"
        )
        assert f"trimmed.css?v={checksum:08x}" in page.content()
        for theme in ["dark", "light"] * (name in PAGE_OF):
            page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
            assert violations(page, only="color-contrast") == [], name
        assert page.locator("body > :not(.stage), [role=alert]").count() == 0
    assert misfits == {}
    assert violations(page) == []


def test_the_settings_go_to_the_figures_own_page_and_back(visit):
    page = visit(PAGE_OF["hops"], "?descent.step=10&hops.size=0.25", from_disk=True)
    step_size(page).press("ArrowRight")
    tool(page, "hops", "Open alone").click()
    expect(page).to_have_url(re.compile(r"figures/hops.html\?hops.size=0.26$"))
    expect(step_size(page)).to_have_attribute("aria-valuetext", "0.26")
    step_size(page).press("ArrowRight")
    page.get_by_role("link", name="Figure 10.2").press("Enter")
    expect(page).to_have_url(re.compile(r"10-descent.html\?hops.size=0.27#fig-hops$"))


@pytest.mark.parametrize("full_screen", [True, False])
def test_presenting_keeps_the_state_and_the_place(visit, full_screen):
    refuse = 'Object.defineProperty(document, "fullscreenEnabled", { value: false })'
    page = visit(PAGE_OF["hops"], "?hops.size=0.25", script=None if full_screen else refuse)
    page.set_viewport_size(PROJECTOR)
    present = tool(page, "hops", "Present")
    present.focus()
    present.evaluate("(b) => b.scrollIntoView({ block: 'center', behavior: 'instant' })")
    place = present.bounding_box()
    page.keyboard.press("Enter")
    expect(page.locator(".stage:fullscreen")).to_have_count(int(full_screen))
    fit = page.locator(".stage").evaluate(MEASURE)
    assert fit["inside"]
    assert fit["scale"] > 2
    page.keyboard.press("ArrowRight")
    expect(step_size(page)).to_have_attribute("aria-valuetext", "0.26")
    assert violations(page) == []

    if full_screen:
        page.evaluate("document.exitFullscreen()")  # as the browser's own Escape does
    else:
        page.keyboard.press("Escape")
    expect(present).to_be_focused()
    expect(step_size(page)).to_have_attribute("aria-valuetext", "0.26")
    assert present.bounding_box() == place

    tool(page, "chord", "Present").click()
    assert page.locator(".stage").evaluate(MEASURE)["scale"] > 3
    tool(page, "chord", "Leave").click()
    expect(page.locator(".stage, :fullscreen")).to_have_count(0)
    expect(page.locator("#fig-chord svg")).to_be_visible()


def test_a_scaled_chart_follows_the_pointer(visit):
    page = visit("figures/objective-line", width=1920)
    axis = page.locator(".chart line.axis").first.bounding_box()
    page.mouse.click(axis["x"] + axis["width"] / 3, axis["y"] - 100)
    expect(page.get_by_role("slider", name="t")).to_have_attribute("aria-valuetext", "1.00")


@pytest.mark.parametrize("where", ["served", "from disk", "plain http"])
def test_a_copied_link_has_this_figures_latest_settings(visit, where):
    page = visit(
        PAGE_OF["hops"],
        "?descent.step=10",
        from_disk=where == "from disk",
        script="delete Navigator.prototype.clipboard" if where == "plain http" else None,
    )
    copy = page.locator('[data-name="hops"] [data-role="copy-link"]')
    copy.focus()
    # In one turn, before the address has caught up.
    step_size(page).evaluate(
        """(slider, copy) => {
          slider.stepUp();
          slider.dispatchEvent(new Event("input"));
          copy.click();
        }""",
        copy.element_handle(),
    )
    expect(copy).to_have_text("Copied")
    expect(copy).to_be_focused()
    page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    page.keyboard.press("ControlOrMeta+V")
    link = page.url.partition("?")[0] + "?hops.size=0.45#fig-hops"
    expect(page.locator("body > textarea")).to_have_value(link)


def test_the_download_suits_a_slide_and_the_tools_are_not_printed(visit):
    page = visit(FIGURES["chord"], color_scheme="dark")
    with page.expect_download() as download:
        tool(page, "chord", "Download").click()
    assert download.value.suggested_filename == "chord.png"
    with Image.open(download.value.path()) as picture:
        assert (picture.width, picture.getpixel((0, 0))) == (1920, (255, 255, 255, 255))
    page.emulate_media(media="print")
    expect(page.locator(".figure-tools:visible")).to_have_count(0)
