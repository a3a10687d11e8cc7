"""What any MyST author would write reaches the site, the notebook and the PDF."""

import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from PIL import Image
from pypdf import PdfReader

from book.pdf.edition import PDF
from tests.support.small_book import NOTEBOOK, SmallBook, cell, exercise

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("myst")]

CONTENTS = "# A book\n```{toctree}\n:numbered: 1\n\nchapters/one\nchapters/prose\n```\n"
TICK_ALL = (
    exercise("sums")
    .replace("What is 2 + 2?", "```{choice} x\n:several:\nEven?\n- a :: 2\n- b :: 4\n```")
    .replace(">>> 2 + 2", ">>> x = ['a', 'b']\n>>> 2 + 2")
)
# Each piece of markup, what Jupyter should make of it, and words that all three must show.
MARKUP = [
    ("A claim.[^why]\n\n[^why]: The small print.", "p:has(> sup)", "The small print."),
    ("```{note}\nMind the gap.\n```", "blockquote", "Mind the gap."),
    (":::{warning}\nHot.\n\n- very hot\n:::", "blockquote li", "very hot"),
    ("```{seealso}\nElsewhere.\n```", "blockquote", "Elsewhere."),
    ("```{admonition} Own title\n:class: dropdown\nBody.\n```", "blockquote", "Own title"),
    ("Inline ![a dot](dot.png) picture.", "p:has(img[alt='a dot'])", "picture."),
    (
        "```{figure} dot.png\n:alt: red\n:width: 40px\n\nA red square.\n```",
        "p",
        "A red square.",
    ),
    ("```{table} Some sums\n| a |\n|---|\n| `x \\| y` |\n```", "td code", "x | y"),
    ("```{list-table}\n* - left\n\n    lower\n  - right\n```", "td", "lower"),
    ("H{sub}`two`O", "sub", "two"),
    ("x{sup}`squared` and {kbd}`Enter`", "sup", "squared"),
    ("{abbr}`CG (conjugate gradients)`", "p", "CG"),
    ("first line\\\nsecond line", "p:has(br)", "second line"),
    ("Some <u>underlined</u> words.", "u", "underlined"),
    ("Above.\n\n---\n\nBelow the rule.", "hr + p", "Below the rule."),
    ("3. third\n4. fourth\n   - 2 * a_b < 3", "ol[start='3'] ul li", "2 * a_b < 3"),
    ("``a ` b``", "code", "a ` b"),
    ("````{code-block} text\n:caption: Fenced\n\n```inner\n````", "pre", "```inner"),
    ("```{epigraph}\nWise words.\n\n-- A proverb\n```", "blockquote", "A proverb"),
    ("```{margin} Aside\nIn the margin.\n```", "blockquote", "In the margin."),
    ("```{topic} A topic\nIts body.\n```", "blockquote", "Its body."),
    ("Term\n: Its meaning.", "p", "Its meaning."),
    ("```{glossary}\nwidget\n  A small thing.\n```\nA {term}`widget`.", "p", "A small thing."),
    ("Get {download}`the dot <dot.png>`.", "p", "the dot"),
    (
        "% a comment\n\n+++\n\nSee [the next](prose.md).",
        "a[href='https://example.org/book/chapters/prose.html']",
        "the next",
    ),
    (TICK_ALL, "li", "all that apply"),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    book = SmallBook(tmp_path_factory.mktemp("myst"))
    text = "\n\n".join(markup for markup, *_ in MARKUP)
    book.write("docs/index.md", CONTENTS)
    book.write("docs/chapters/one.md", NOTEBOOK + cell("x = 1") + f"\n{text}\n")
    book.write("docs/chapters/prose.md", "# All prose\n\nNo cells.\n")
    Image.new("RGB", (37, 37), "red").save(book.root / "docs/chapters/dot.png")
    done = book.build("html", "--tag", "pdf", "-Dhtml_baseurl=https://example.org/book")
    assert done.returncode == 0, done.stdout
    return book.root / "out/html"


@pytest.fixture(scope="module")
def in_jupyter(site):
    notebook = nbformat.read(site / "downloads/one.ipynb", 4)
    nbformat.validate(notebook)
    prose = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    rendered = "".join(map(MarkdownIt().enable("table").render, prose))
    return BeautifulSoup(rendered, "html.parser")


@pytest.mark.parametrize(("selector", "words"), [row[1:] for row in MARKUP])
def test_markup_is_in_all_three_formats(site, in_jupyter, selector, words):
    assert any(words in tag.text for tag in in_jupyter.select(selector))
    page = BeautifulSoup((site / "chapters/one.html").read_bytes(), "html.parser")
    assert words in page.article.text
    printed = "".join(sheet.extract_text() for sheet in PdfReader(site / PDF).pages)
    assert words.replace(" ", "") in re.sub(r"\s", "", printed)


def test_pictures_travel_inside_the_notebook_and_the_pdf(site, in_jupyter):
    assert [img["src"][:22] for img in in_jupyter.select("img")] == [
        "data:image/png;base64,"
    ] * 2
    sizes = [each.image.size for sheet in PdfReader(site / PDF).pages for each in sheet.images]
    assert (37, 37) in sizes
