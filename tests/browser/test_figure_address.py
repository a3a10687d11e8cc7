"""A figure shows what the address says, whatever the browser does to the page."""

import re

from playwright.sync_api import expect

from tests.support.explorables import PAGE_OF, find_figure

# As a browser's translator does: each text node that may be translated is replaced.
TRANSLATE = """(figure) => {
  for (const parent of figure.querySelectorAll(".figure-live *")) {
    if (parent.closest("[translate=no]")) continue;
    for (const text of [...parent.childNodes].filter((node) => node instanceof Text)) {
      text.replaceWith(Object.assign(document.createElement("font"), { innerText: text.data }));
    }
  }
}"""


def test_a_translated_figure_still_changes_its_numbers(visit):
    figure = find_figure(visit("figures/hops"), "hops")
    figure.evaluate(TRANSLATE)
    expect(figure.locator(".figure-head p font")).to_have_count(1)
    figure.get_by_role("slider").press("ArrowRight")
    expect(figure.locator(".slider b")).to_have_text("0.45")


def test_back_and_forward_bring_the_figure_with_the_address(caching_browser, site):
    page = caching_browser.new_page()
    page.goto(f"{site}/{PAGE_OF['hops']}.html?hops.size=0.25#fig-hops")
    page.evaluate("window.loadedOnce = true")
    slider = page.locator('[data-figure="hops"] input')

    def agree(size):
        page.wait_for_function(
            """(size) => location.search === `?hops.size=${size}` && [
              document.querySelector("[data-figure=hops] input").ariaValueText,
              document.querySelector("[data-figure=hops] .slider b").textContent,
            ].every((shown) => shown === size)""",
            arg=size,
            timeout=5000,
        )

    # The link is followed at once, before the address has caught up.
    slider.evaluate("""(slider) => {
      slider.stepUp();
      slider.dispatchEvent(new Event("input"));
      document.querySelector("h2 .headerlink").click();
    }""")
    slider.press("ArrowRight")
    agree("0.27")
    page.evaluate("history.back()")
    agree("0.26")
    page.evaluate("history.forward()")
    agree("0.27")

    page.locator("a[rel=next]").click()
    expect(page).to_have_url(re.compile("11-curvature"))
    page.evaluate("history.back()")
    agree("0.27")
    page.evaluate("history.back()")
    agree("0.26")
    assert page.evaluate("window.loadedOnce")
