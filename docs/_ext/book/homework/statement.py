"""Cut an exercise's statement out of its page, and leave every secret behind."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Comment, Tag

from ..addresses import data_uri
from ..exercises.keys import is_whole
from .sheet import Sheet
from .sources import IN_THE_BOOK, Source, book

NOT_FOR_A_SHEET = """
    :scope > .admonition-title, .badge-line, .solution, .own-tick, .other-numbers, .headerlink,
    .question button
"""


@dataclass(frozen=True)
class Statement:
    html: str  # with its drawn numbers blank
    cited: str
    places: list[int]  # of the pieces of a variant that it still has, if hints are left out


def fragment(markup: str) -> BeautifulSoup:
    return BeautifulSoup(markup, "html.parser")


def cited_equations(statement: Tag, source: Source) -> Iterator[Tag]:
    """A sheet has no link to the book, so it repeats the equations that it cites."""
    links = statement.select("a[href*='#equation-']")
    for address in dict.fromkeys(str(link["href"]) for link in links):
        id, home = address.partition("#")[2], book() if IN_THE_BOOK in address else source
        equation = home.page(home.citations[id]["page"]).find(id=id)
        assert isinstance(equation, Tag)
        if not equation.find_parent(class_=["solution", "exercise"]):
            del (repeated := copy.copy(equation))["id"]
            yield repeated


def statement_of(label: str, source: Source, sheet: Sheet) -> Statement:
    hints = sheet.hints
    page, questions = (source.exercises[label][fact] for fact in ("page", "questions"))
    statement = copy.copy(source.page(page).find(class_="exercise", id=label))
    assert isinstance(statement, Tag)
    pieces = statement.select(".drawn")
    places = [n for n, piece in enumerate(pieces) if hints or not piece.find_parent("details")]
    for part in [
        *statement.select(NOT_FOR_A_SHEET),
        *([] if hints else statement.select("details.fold")),
        *statement.find_all(string=lambda text: isinstance(text, Comment)),
    ]:
        part.extract()
    for tag in statement.select("[data-key], [data-examples]"):
        del tag["data-key"], tag["data-examples"], tag["data-slips"]
    for piece in statement.select(".drawn"):
        piece.clear()
        del piece["aria-label"]
    for question, asked in zip(statement.select(".question"), questions, strict=True):
        if is_whole(asked):
            question["data-whole"] = ""
    for option in statement.select("fieldset.question input"):
        option["value"] = sheet.option(label, str(option["value"]))
    cited = "".join(map(str, cited_equations(statement, source)))
    for link in statement.select("a[href]"):
        if urlsplit(str(link["href"])).scheme not in ("http", "https", "mailto"):
            link.unwrap()
    for image in statement.select("img[src]"):
        if not urlsplit(str(image["src"])).scheme:
            file = (source.site / page).parent / unquote(str(image["src"]))
            image["src"] = data_uri(file)
    return Statement(statement.decode_contents(), cited, places)
