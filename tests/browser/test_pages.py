"""What must hold on every page. `visit` itself fails on a console error or outside request."""

from urllib.parse import unquote, urldefrag, urljoin
from urllib.request import Request, urlopen

import pytest

from tests.support.accessibility import violations
from tests.support.hosting import PAGES, built

QUERIES = {**dict.fromkeys(PAGES, ""), "search": "?q=softmax"}
# Colours are the theme's, but for the figures', which test_lecture.py tries.
KINDS_OF_PAGE = ["index", "chapters/10-descent", "laboratory", "exercises", "search"]
KINDS_OF_PAGE += ["teaching", "reference/api", "reference/glossary"]

# Scrolling through the page lets each figure load its data.
UNFOLD = """async () => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  for (const figure of document.querySelectorAll("figure")) {
    figure.scrollIntoView({ behavior: "instant" });
    await new Promise((next) => requestAnimationFrame(() => requestAnimationFrame(next)));
  }
  scrollTo({ top: 0, behavior: "instant" });
  await document.fonts.ready;
  await new Promise((next) => requestAnimationFrame(() => requestAnimationFrame(next)));
}"""
CUT_FORMULAS = """() => [...document.querySelectorAll(".math")].filter((formula) => {
  const parts = [...formula.querySelectorAll(".katex-base")];
  const edges = parts.map((part) => part.getBoundingClientRect());
  const scrolls = getComputedStyle(formula).overflowX === "auto";
  const left = scrolls ? formula.getBoundingClientRect().left : 0;
  return edges.some((edge) => edge.left < left - 1 || (!scrolls && edge.right > innerWidth));
}).map((formula) => formula.querySelector("annotation").textContent)"""
# Text may wrap, but nothing may be cut off, and the rows of a table must stay whole.
CUT_OUTPUTS = r"""() => [...document.querySelectorAll(".cell_output pre")].filter((output) => {
  const { clientHeight, textContent } = output;
  if (output.scrollWidth > output.clientWidth) return true;
  output.style.whiteSpace = "pre";
  return output.clientHeight < clientHeight && /\S {2}.*\n.*\S {2}/.test(textContent);
}).map((output) => output.textContent)"""
# The icon font is not shipped, so a rule that asks for one of its glyphs would draw a box.
MISSING_ICONS = """() => [...document.querySelectorAll("body :not(.katex *, svg *)")].filter(
  (element) => ["::before", "::after"].some(
    (side) => /[\\ue000-\\uf8ff]/.test(getComputedStyle(element, side).content)
  )
).map((element) => element.outerHTML.slice(0, 80))"""


def unfolded(visit, name, **options):
    page = visit(name, QUERIES[name], **options)
    if name == "search":
        page.get_by_text("passages found").wait_for()
    page.evaluate(UNFOLD)
    return page


@pytest.mark.parametrize("name", QUERIES)
def test_page_is_accessible_and_fits_a_phone(visit, name):
    page = unfolded(visit, name, width=360, color_scheme="light")
    assert violations(page, contrast=name in KINDS_OF_PAGE) == []
    assert page.evaluate(MISSING_ICONS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator(".katex-base").count() >= page.locator(".katex").count()
    assert page.evaluate(CUT_FORMULAS) == []
    assert page.evaluate(CUT_OUTPUTS) == []


@pytest.mark.parametrize("name", KINDS_OF_PAGE)
def test_page_is_accessible_when_wide_and_dark(visit, name):
    page = unfolded(visit, name, color_scheme="dark")
    assert page.locator("html").get_attribute("data-theme") == "dark"
    assert violations(page) == []
    assert page.evaluate(MISSING_ICONS) == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_open_contents_are_accessible(visit, theme):
    page = visit("reference/data", width=360, color_scheme=theme)
    page.get_by_role("button", name="Contents").click()
    assert violations(page) == []


def test_links_and_downloads_resolve_under_a_sub_path(site):
    pages = {f"{site}/{name}.html": built(name) for name in QUERIES}
    ids = {url: {tag["id"] for tag in page.select("[id]")} for url, page in pages.items()}
    links = {
        urldefrag(urljoin(url, tag[attribute]))
        for url, page in pages.items()
        for attribute in ["href", "src", "action"]
        for tag in page.select(f"[{attribute}]")
        if not tag[attribute].startswith(("https://", "data:"))
    }
    assert {url for url, _ in links} >= pages.keys()
    assert [url for url, _ in links if not url.startswith(f"{site}/")] == []
    assert [(url, id) for url, id in links if id and unquote(id) not in ids[url]] == []
    for url in {url for url, _ in links}:
        with urlopen(Request(url, method="HEAD")) as response:
            assert int(response.headers["Content-Length"]) > 0, url
