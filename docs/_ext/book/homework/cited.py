"""A sheet has no link to the book, so it repeats what its statements rely on."""

import html
import inspect
import re
from collections.abc import Iterator

from bs4 import Tag
from docutils.nodes import make_id

import reader_core as rc

from .excerpts import excerpt, fragment, unlinked
from .sheet import Refused, Sheet, suggestion
from .sources import IN_THE_BOOK, Source, book

type Place = tuple[Source, str]  # and an id in it
NOT_ITS_TASK = """
    .admonition-title, .badge-line, .solution, .own-tick, .other-numbers, .question, .scratch,
    .code-controls, details
"""


def links_in(piece: Tag, source: Source) -> Iterator[tuple[Tag, Place]]:
    for link in piece.select("a[href*='#']"):
        page, _, id = str(link["href"]).partition("#")
        if id in (home := book() if IN_THE_BOOK in page else source).citations:
            yield link, (home, id)


def renumber(piece: Tag, source: Source, sheet: Sheet) -> None:
    """An exercise that is on the sheet goes by its number there."""
    for link, (_, id) in [*links_in(piece, source)]:
        if id in sheet.points:
            link.replace_with(f"exercise {[*sheet.points].index(id) + 1} of this sheet")


def needed_by(label: str, source: Source) -> Iterator[Place]:
    for name in source.exercises[label]["needs"]:
        ids = [make_id(f"equation-{name}"), make_id(name)]
        places = [(home, id) for home in (source, book()) for id in ids if id in home.citations]
        if not places:
            near = suggestion(name, (x.removeprefix("equation-") for x in book().citations))
            problem = "which is the label of no equation, figure or exercise"
            raise Refused(f"exercise {label} needs {name!r}, {problem}.{near}")
        yield places[0]


def as_task(exercise: Tag, title: str) -> Tag:
    """Its words and its starter, folded. Its questions, hint and solution stay behind."""
    for part in exercise.select(NOT_ITS_TASK):
        part.extract()
    for part in exercise.select(".starter"):
        part.unwrap()  # its attributes hold the solution
    for part in exercise.select(".drawn"):
        part["class"] = " ".join(x for x in part.get_attribute_list("class") if x != "drawn")
    exercise.name, exercise.attrs = "details", {"class": "fold"}
    exercise.insert(0, fragment(f"<summary>{html.escape(title)}</summary>"))
    return exercise


def as_picture(figure: Tag) -> Tag:
    """An explorable figure's scripts stay in the book."""
    if static := figure.select_one(".figure-static"):
        for drawing in static.select("svg"):
            drawing.extract()
        for image in static.select("img"):
            del image["loading"]
        caption = figure.select("figcaption")
        figure.clear()
        figure.extend([static, *caption])
        figure.attrs = {}
    return figure


def repeated(home: Source, id: str, sheet: Sheet) -> Tag | None:
    page, words = home.citations[id]["page"], home.citations[id]["words"]
    original = home.page(page).find(id=id)
    assert isinstance(original, Tag)
    within = original.find_parent(class_=["solution", "exercise"])
    is_secret = original.find_parent(class_="solution")
    if id in sheet.points or is_secret or (within and within.get("id") in sheet.points):
        return None
    piece = excerpt(home, page, id)
    if id in home.exercises:
        piece = as_task(piece, f"{words}: {home.exercises[id]['title']}")
    elif piece.name == "figure":
        piece = as_picture(piece)
    for tag in [piece, *piece.select("[id]")]:
        del tag["id"]
    renumber(piece, home, sheet)
    return piece


def meanings_in(statement: Tag, forbidden: list[str]) -> Iterator[str]:
    """Of the glossary's terms, and of the package's functions, that the statement names."""
    for id in dict.fromkeys(
        str(link["href"]).partition("#")[2] for link in statement.select("a[href*='#term-']")
    ):
        if term := book().page("reference/glossary").find("dt", id=id):
            meaning = term.find_next("dd")
            assert meaning
            words = unlinked(fragment(meaning.select("p")[0].decode_contents()))
            yield f"<dt>{html.escape(term.text.rstrip('#'))}</dt><dd>{words}</dd>"
    for name in dict.fromkeys(re.findall(r"\brc\.(\w+)", statement.text)):
        if name not in forbidden and callable(function := getattr(rc, name, None)):
            parameters = inspect.signature(function).parameters.values()
            call = ", ".join(str(x.replace(annotation=x.empty)) for x in parameters)
            summary = html.escape((inspect.getdoc(function) or "").split("\n\n")[0])
            summary = re.sub(r"`+([^`]+)`+", r"<code>\1</code>", summary)
            yield f"<dt><code>rc.{name}({html.escape(call)})</code></dt><dd>{summary}</dd>"


def cited_by(label: str, statement: Tag, source: Source, sheet: Sheet) -> str:
    """As HTML. An exercise that is repeated brings its equations, but no further exercise."""
    places = [*needed_by(label, source), *(place for _, place in links_in(statement, source))]
    pieces, seen = fragment(""), set()
    for home, id in places:
        if (key := (home.site, id)) not in seen and (piece := repeated(home, id, sheet)):
            places += [x for _, x in links_in(piece, home) if x[1].startswith("equation-")]
            pieces.append(piece)
        seen.add(key)
    pieces.extend([each.extract() for each in pieces.find_all("details", recursive=False)])
    code = source.exercises[label].get("code")
    meanings = "".join(meanings_in(statement, code["check"]["forbidden"] if code else []))
    return (f"<dl>{meanings}</dl>" if meanings else "") + unlinked(pieces)


def notation_for(sheet: Sheet) -> str:
    """The book's table of symbols, as far as the sheet's last chapter. Empty if it has none."""
    pages = [book().exercises[x]["page"] for x in sheet.points if x in book().exercises]
    if not pages:
        return ""
    (table,) = excerpt(book(), "reference/notation", "symbols").select("table")
    for row in table.select("tr"):
        chapter = row.select("th, td")[-1].extract().select_one("a")
        if chapter and str(chapter["href"]).removeprefix("../") > f"{max(pages)}.html":
            row.extract()
    return f"<table>{unlinked(table)}</table>"
