"""Print the bound book with Chromium."""

from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from pypdf import PdfReader, PdfWriter
from sphinx.errors import SphinxError

from ..chromium import chromium
from .binding import bind

TOO_WIDE = """() => [...document.querySelectorAll("pre, div.math, table")]
  .filter((box) => {
    const right = box.getBoundingClientRect().left + box.scrollWidth;
    return right > document.body.clientWidth + 2;
  })
  .map((box) => `${box.closest("section").id}: ${box.textContent.slice(0, 60)}`)"""
# Chromium drops such links without a word, so they must be found before it prints.
DANGLING = """() => [...document.querySelectorAll("a[href^='#']")]
  .filter((link) => !document.getElementById(decodeURIComponent(link.hash.slice(1))))
  .map((link) => [link.closest("article")?.querySelector("h1").id, link])
  .map(([page, link]) => `${page}: ${link.textContent} (${link.hash})`)"""
MARK_WRAPPED = """() => [...document.querySelectorAll(".code-line")]
  .filter((line) => line.offsetHeight > 1.5 * parseFloat(getComputedStyle(line).lineHeight))
  .forEach((line) => line.classList.add("wrapped"))"""
CONTENTS = """() => [...document.querySelectorAll(".book-contents .entry")].map((entry) =>
  [...entry.children].map((a) => [a.firstChild.textContent, a.getAttribute("href").slice(1)])
)"""
FILL_IN = """(numbers) => {
  for (const blank of document.querySelectorAll(".page-number")) {
    const target = blank.closest("a").getAttribute("href").slice(1);
    blank.textContent = numbers[target].toString();
  }
}"""


def page_numbers(pdf: bytes) -> dict[str, int]:
    """The page on which each link's target fell."""
    reader = PdfReader(BytesIO(pdf))
    indices = {
        name.removeprefix("/"): reader.get_destination_page_number(destination)
        for name, destination in reader.named_destinations.items()
    }
    return {name: index + 1 for name, index in indices.items() if index is not None}


def with_bookmarks(pdf: bytes, contents: list[list[list[str]]]) -> bytes:
    """Chromium's own bookmarks repeat the words of a heading that starts a page."""
    numbers = page_numbers(pdf)
    writer = PdfWriter(clone_from=BytesIO(pdf))
    for (title, target), *sections in contents:
        parent = writer.add_outline_item(
            title=title, page_number=numbers[target] - 1, is_open=False
        )
        for words, section in sections:
            writer.add_outline_item(
                title=words, page_number=numbers[section] - 1, parent=parent
            )
    writer.page_mode = "/UseOutlines"
    writer.write(marked := BytesIO())
    return marked.getvalue()


def print_book(site: Path, title: str) -> bytes:
    # Beside the site, since a confined Chromium may not read the system's temporary folder.
    with TemporaryDirectory(dir=site.parent) as folder, chromium() as browser:
        bound = Path(folder, "book.html")
        bound.write_text(bind(site, title))
        page = browser.new_page()
        page.emulate_media(media="print")
        page.goto(bound.as_uri())
        page.evaluate("document.fonts.ready")
        page.evaluate(MARK_WRAPPED)
        if dangling := page.evaluate(DANGLING):
            raise SphinxError("\n".join(["Links with no target in the PDF:", *dangling]))
        if too_wide := page.evaluate(TOO_WIDE):
            raise SphinxError("\n".join(["Too wide for the PDF's page:", *too_wide]))
        # Chromium's CSS cannot cite a page, so a first printing finds the numbers. Their
        # blanks have a fixed width, and filling them in moves nothing.
        to_pdf = partial(page.pdf, prefer_css_page_size=True, print_background=True)
        page.evaluate(FILL_IN, page_numbers(to_pdf()))
        return with_bookmarks(to_pdf(tagged=True), page.evaluate(CONTENTS))
