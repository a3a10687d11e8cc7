"""Bind the built pages into one document, with the hints and solutions at the back."""

import base64
import posixpath
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from PIL import Image

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
)
FRONT_PAGE = "index.html"
SCREEN_ONLY = """
    script, input, .headerlink, .toctree-wrapper, .figure-code, .katex-mathml,
    .figure-tools, .figure-static > img,
    .code-controls, .reply, .own-tick, .other-numbers, .scratch, .your-work,
    .exercise-table:has([data-parts]) tr > :last-child
"""


@dataclass
class Exercise:
    id: str
    title: str
    hint: str
    solution: str


@dataclass
class Page:
    id: str
    title: str
    article: Tag
    sections: list[tuple[str, str]]  # id and title
    exercises: list[Exercise]


def read(file: Path) -> BeautifulSoup:
    return BeautifulSoup(file.read_text(), "html.parser")


def one(parent: Tag, selector: str) -> Tag:
    (found,) = parent.select(selector)
    return found


def anchor(path: str, id: str = "") -> str:
    """Ids are unique only within a page, so each takes its page's name."""
    return "--".join(filter(None, [path.removesuffix(".html").replace("/", "-"), id]))


def relink(article: Tag, path: str, bound: list[str]) -> None:
    for tag in article.select("[id]:not(svg *)"):
        tag["id"] = anchor(path, str(tag["id"]))
    for link in article.select("a[href]"):
        address = urlsplit(str(link["href"]))
        if address.scheme:
            continue
        target = posixpath.join(posixpath.dirname(path), address.path) if address.path else path
        if (target := posixpath.normpath(target)) in bound:
            link["href"] = "#" + anchor(target, address.fragment)
        else:  # a download, or a page that the contents leave out
            link.unwrap()


def sharpen(image: Tag) -> None:
    """Many PDF viewers blur a tiny image as they enlarge it, so enlarge it for them."""
    kind, data = str(image["xlink:href"]).split(",")
    small, large = Image.open(BytesIO(base64.b64decode(data))), BytesIO()
    scale = max(1, 256 // max(small.size))
    size = (small.width * scale, small.height * scale)
    small.resize(size, Image.Resampling.NEAREST).save(large, "png")
    image["xlink:href"] = f"{kind},{base64.b64encode(large.getvalue()).decode()}"


def split_into_lines(listing: Tag) -> None:
    """So that a wrapped line can be marked. No span of Pygments' runs over two."""
    lines = listing.decode_contents().removesuffix("\n").split("\n")
    listing.clear()
    markup = "".join(f'<span class="code-line">{line}</span>' for line in lines)
    listing.append(BeautifulSoup(f"<pre>{markup}</pre>", "html.parser"))
    one(listing, "pre").unwrap()


def take_out(fold: Tag) -> str:
    one(fold.extract(), ":scope > summary").decompose()
    return fold.decode_contents()


def send_to_back(exercise: Tag, solution: Tag) -> Exercise:
    id = str(exercise["id"])
    title = " ".join(one(exercise, ".admonition-title").text.split())
    hints = "".join(map(take_out, exercise.select("details.fold")))
    pointers = TEMPLATES.from_string(
        '{% from "pdf-parts.html" import pointers %}{{ pointers(id) }}'
    ).render(id=id)
    exercise.append(BeautifulSoup(pointers, "html.parser"))
    return Exercise(id, title, hints, take_out(solution))


def load_page(site: Path, path: str, bound: list[str]) -> Page:
    article = one(read(site / path), "article")
    for tag in article.select(SCREEN_ONLY):
        tag.extract()
    for formula in article.select(".katex-html"):  # now the formula's only form
        del formula["aria-hidden"]
    for listing in article.select("pre"):
        split_into_lines(listing)
    for image in article.select("svg image"):
        sharpen(image)
    for image in article.select("img[src]"):
        image["src"] = urljoin((site / path).as_uri(), str(image["src"]))
    relink(article, path, bound)
    # A page that runs on may begin on one sheet, and have its heading on the next.
    one(article, "h1")["id"] = anchor(path)
    sections = [(str(h.parent["id"]), h.text) for h in article.select("h2") if h.parent]
    pairs = zip(article.select(".exercise"), article.select(".solution"), strict=True)
    exercises = [send_to_back(exercise, solution) for exercise, solution in pairs]
    for fold in article.select("details"):
        one(fold, ":scope > summary").decompose()  # paper has nothing to unfold
        fold.name, fold["class"] = "div", ""
    return Page(anchor(path), one(article, "h1").text, article, sections, exercises)


def caption_of(links: Tag) -> str:
    before = links.find_previous_sibling()
    return before.text if before and before.name == "p" else ""


def bind(site: Path, title: str) -> str:
    """The site's own contents give the order of the pages, and their parts."""
    front = read(site / FRONT_PAGE)
    bound = [
        FRONT_PAGE,
        *(str(link["href"]) for link in front.select(".frame-contents > ul a")),
    ]
    parts = [
        (caption_of(links), [load_page(site, str(a["href"]), bound) for a in links.select("a")])
        for links in front.select(".frame-contents > ul")
    ]
    preface = load_page(site, FRONT_PAGE, bound)
    preface.title = one(preface.article, "h1").string = "Preface"
    sheets = [str(link["href"]) for link in front.select("link[rel=stylesheet]")]
    return TEMPLATES.get_template("pdf.html").render(
        title=title,
        stylesheets=[f"{site.as_uri()}/{sheet}" for sheet in [*sheets, "_static/book/pdf.css"]],
        preface=preface,
        parts=parts,
        pages=[preface, *(page for _, pages in parts for page in pages)],
    )
