"""Cut an exercise's statement out of its page, and leave every secret behind."""

from dataclasses import dataclass

from ..exercises.keys import is_whole
from .cited import cited_by, renumber
from .excerpts import excerpt, unlinked
from .sheet import Sheet
from .sources import Source

NOT_FOR_A_SHEET = """
    :scope > .admonition-title, .badge-line, .solution, .own-tick, .other-numbers,
    .question button
"""


@dataclass(frozen=True)
class Statement:
    html: str  # with its drawn numbers blank
    cited: str
    places: list[int]  # of the pieces of a variant that it still has, if hints are left out


def statement_of(label: str, source: Source, sheet: Sheet) -> Statement:
    hints = sheet.hints
    page, questions = (source.exercises[label][fact] for fact in ("page", "questions"))
    statement = excerpt(source, page, label)
    pieces = statement.select(".drawn")
    places = [n for n, piece in enumerate(pieces) if hints or not piece.find_parent("details")]
    for part in [
        *statement.select(NOT_FOR_A_SHEET),
        *([] if hints else statement.select("details.fold")),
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
    cited = cited_by(label, statement, source, sheet)
    renumber(statement, source, sheet)
    return Statement(unlinked(statement), cited, places)


def solution_of(label: str, source: Source) -> str:
    """For the teacher's pages. No sheet may hold it."""
    noted = source.exercises[label]
    if not noted["solution"]:
        return ""
    solution = excerpt(source, noted["page"], noted["solution"])
    for heading in solution.select(":scope > summary"):
        heading.extract()
    return unlinked(solution)
