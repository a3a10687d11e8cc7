import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from pypdf import PdfReader

from book.pdf.edition import PDF
from book.pdf.printing import print_book
from tests.support.hosting import CHAPTERS, PAGES, SITE, built

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("pdf")]


def squeezed(text):
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", text))  # undoes ligatures


@pytest.fixture(scope="module")
def book():
    # In a thread of its own, since the browser tests may hold this one's Playwright.
    with ThreadPoolExecutor() as thread:
        return PdfReader(BytesIO(thread.submit(print_book, SITE, "Teaching a Reader").result()))


@pytest.fixture(scope="module")
def sheets(book):
    return [page.extract_text() for page in book.pages]


@pytest.fixture(scope="module")
def texts(sheets):
    """Each page's text without its footer, which Chromium writes first."""
    return [squeezed(sheet.partition("\n")[2]) for sheet in sheets]


@pytest.fixture(scope="module")
def places(book):
    """The index of the page on which each link's target lies."""
    return {
        name.removeprefix("/"): book.get_destination_page_number(destination)
        for name, destination in book.named_destinations.items()
    }


@pytest.fixture(scope="module")
def bookmarks(book):
    tops = [mark for mark in book.outline if not isinstance(mark, list)]
    return {squeezed(mark.title): book.get_destination_page_number(mark) for mark in tops}


@pytest.fixture(scope="module")
def articles():
    found = {}
    for name in PAGES:
        page = built(name)
        for mark in page.select(".headerlink"):
            mark.decompose()
        found[name] = page.article
    return found


def links_on(page):
    links = [note.get_object() for note in page.get("/Annots", [])]
    return {link["/Dest"].removeprefix("/") for link in links if "/Dest" in link}


def test_title_page_then_numbered_pages(sheets):
    assert sheets[0].startswith("Teaching a Reader")
    for number, sheet in enumerate(sheets[1:], 2):
        assert sheet.startswith(str(number))


def test_no_page_after_the_title_is_nearly_blank(book, texts):
    sparse = [
        n + 1 for n, text in enumerate(texts) if len(text) < 350 and not book.pages[n].images
    ]
    assert sparse == [1]


def test_the_title_is_in_the_last_trailer_where_viewers_look(book):
    trailer = book.stream.getvalue().rpartition(b"trailer")[2]
    assert b"/Info" in trailer[:300]
    assert book.metadata.title == "Teaching a Reader"


def test_a_wrapped_line_of_code_is_marked(small_book):
    small_book.write(
        "docs/index.md", f"# A book\n\n```python\nshort = 1\nlong = {'1 + ' * 40}1\n```\n"
    )
    done = small_book.build("html", "--tag", "pdf")
    assert done.returncode == 0, done.stdout
    sheet = PdfReader(small_book.root / "out/html" / PDF).pages[2]
    lines = sheet.extract_text(extraction_mode="layout").splitlines()
    short, first, rest = (len(line) - len(line.lstrip()) for line in lines if "1" in line)
    assert short == first < rest


def test_each_page_of_the_site_has_a_bookmark_and_a_line_in_the_contents(
    texts, bookmarks, articles
):
    contents = "".join(texts[1 : bookmarks["Preface"]])
    titles = [squeezed(articles[name].h1.text) for name in PAGES if name != "index"]
    for title in ["Preface", *titles, "Hints", "Solutions"]:
        # Only the reference pages run on.
        assert texts[bookmarks[title]].startswith(title) or (
            title in texts[bookmarks[title]] and not title[0].isdigit()
        )
        assert f"{title}{bookmarks[title] + 1}" in contents


def test_figures_equations_and_exercises_keep_their_numbers(texts, bookmarks, articles):
    for name in CHAPTERS:
        start = bookmarks[squeezed(articles[name].h1.text)]
        end = min(page for page in bookmarks.values() if page > start)
        chapter = "".join(texts[start:end])
        for number in articles[name].select(".caption-number, .eqno:not(details *)"):
            assert squeezed(number.text) in chapter


def test_exercises_and_the_back_of_the_book_lead_to_each_other(
    book, texts, places, bookmarks, articles
):
    for name in CHAPTERS:
        for exercise in articles[name].select(".exercise"):
            id = f"{name.replace('/', '-')}--{exercise['id']}"
            title = squeezed(exercise.select_one(".admonition-title").text)
            here = places[id]
            assert title in texts[here]
            for kind in ["Hint", "Solution"]:
                target = f"{kind.lower()}--{id}"
                there = places[target]
                assert there >= bookmarks[f"{kind}s"]
                assert target in links_on(book.pages[here])
                assert f"{kind},page{there + 1}" in texts[here]
                assert id in links_on(book.pages[there])
                assert f"{title}page{here + 1}" in texts[there]


def test_references_stay_links_and_none_leads_to_a_file(book, places, articles):
    for name in CHAPTERS:
        for link in articles[name].select("a[href^='#equation-']"):
            assert f"{name.replace('/', '-')}--{link['href'][1:]}" in places
    notes = [note.get_object() for page in book.pages for note in page.get("/Annots", [])]
    assert {note["/A"]["/URI"].partition(":")[0] for note in notes if "/A" in note} == {"https"}


def test_code_is_whole_and_solutions_are_only_at_the_back(texts, bookmarks, articles):
    whole, front = "".join(texts), "".join(texts[: bookmarks["Alltheexercises"]])
    for article in articles.values():
        for listing in article.select("pre:not(.figure-code *)"):
            for line in listing.text.splitlines():
                assert squeezed(line) in whole, line
    for unwanted in [">>>", "plt.show()", "Showthecode", "Hidethecode", "Details"]:
        assert unwanted not in front


def test_pdf_is_linked_only_while_it_is_up_to_date(small_book):
    for text, options, expected in [
        ("First.", ["--tag", "pdf"], True),
        ("First.", [], True),
        ("Second.", [], False),
    ]:
        small_book.write("docs/index.md", f"# A book\n\n{text}\n")
        done = small_book.build("html", *options)
        assert done.returncode == 0, done.stdout
        assert (small_book.root / "out/html" / PDF).exists() == expected
        assert (PDF in small_book.page()) == expected


def test_formula_wider_than_the_paper_is_refused(small_book):
    small_book.write("docs/index.md", f"# A book\n\n$$\n{'x + ' * 60}x\n$$\n")
    done = small_book.build("html", "--tag", "pdf")
    assert done.returncode != 0
    assert "Too wide for the PDF's page" in done.stdout


def test_link_with_no_target_is_refused(small_book):
    small_book.write("docs/index.md", '# A book\n\nSee <a href="#nowhere">this</a>.\n')
    done = small_book.build("html", "--tag", "pdf")
    assert done.returncode != 0
    assert "no target in the PDF:\nindex: this (#index--nowhere)" in re.sub(
        r"\n +", "\n", done.stdout
    )
