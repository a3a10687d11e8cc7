"""Following a reference without leaving, and the setting of the text."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.hosting import CHAPTERS, PAGES, SITE

DESCENT = "chapters/10-descent"
STRANDED = """() => [...document.querySelectorAll("article span.math")].filter((formula) => {
  const after = formula.nextSibling, last = formula.querySelector(".katex-html > .katex-base");
  if (!/^[,.;:?)]/.test(after?.data ?? "") || !formula.checkVisibility()) return false;
  const sign = new Range();
  sign.setStart(after, 0);
  sign.setEnd(after, 1);
  return sign.getBoundingClientRect().left < last.getBoundingClientRect().right - 3;
}).map((formula) => formula.querySelector("annotation").textContent)"""


@pytest.mark.parametrize("from_disk", [False, True])
def test_an_equation_a_figure_and_a_term_are_previewed(visit, from_disk):
    page = visit(DESCENT, from_disk=from_disk, reduced_motion="reduce")
    preview = page.get_by_role("tooltip")
    for target, part, words in [
        ("equation-first-order", "annotation", r"\nabla J \cdot V"),
        ("fig-rounded-corner", "svg", "log-sum-exp"),
        ("fig-descent", "p", "Four walks"),
        ("term-expectation", "p", "weighted by its chance"),
    ]:
        link = page.locator(f'article a.reference[href$="#{target}"]').first
        link.hover()
        expect(preview.locator(part).first).to_contain_text(words)
        expect(preview).to_be_in_viewport(ratio=1)
        page.mouse.move(0, 0)
        expect(preview).to_be_hidden()

    link.focus()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Tab")
    expect(link).to_have_accessible_description(re.compile(words))
    page.keyboard.press("Escape")
    expect(preview).to_be_hidden()


def test_every_reference_of_those_kinds_has_a_preview():
    text = "".join((SITE / f"{page}.html").read_text() for page in PAGES)
    cited = set(re.findall(r'class="reference[^>]*#((?:equation|fig|term)-[^"]*)"', text))
    assert cited
    assert cited <= {file.stem for file in SITE.glob("_static/previews/*.js")}


def test_package_names_and_listings_link_to_their_entries(visit):
    page = visit(DESCENT)
    page.get_by_role("link", name="rc.descend").click()
    expect(page.locator(":target")).to_contain_text("step_size")
    page.go_back()
    page.get_by_role("link", name="reader_core/training.py").click()
    expect(page.locator(":target")).to_contain_text("def descent_steps")


def test_punctuation_stays_with_its_formula_at_any_width(visit):
    page = visit("chapters/09-gradient")
    for width in range(340, 720, 20):
        page.set_viewport_size({"width": width, "height": 900})
        assert page.evaluate(STRANDED) == []


def test_the_text_is_set_in_the_books_own_faces(visit):
    page = visit(DESCENT)
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    for selector, face in [
        ("h1 + p", "ReaderSerif"),
        ("h2", "ReaderSans"),
        (".cell_input .kn", "ReaderMono"),
        (".chart text", "ReaderSans"),
    ]:
        node = tools.send(
            "DOM.querySelector", {"nodeId": root, "selector": f"article {selector}"}
        )
        fonts = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
        assert any(font["postScriptName"].startswith(face) for font in fonts), fonts


def test_maths_is_in_the_names_of_the_answer_boxes(visit):
    page = visit(CHAPTERS[4])
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    boxes = [node for node in nodes if node.get("role", {}).get("value") == "textbox"]
    assert any(box["name"]["value"].startswith("What should c be?") for box in boxes)


def test_the_notation_table_fits_a_phone(visit):
    boxes = visit("reference/notation", width=360).locator(".pst-scrollable-table-container")
    assert set(
        boxes.evaluate_all("all => all.map(box => box.scrollWidth - box.clientWidth)")
    ) == {0}
