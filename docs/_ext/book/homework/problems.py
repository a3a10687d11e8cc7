"""The exercises of one sheet, each with the numbers that its students may be given."""

import re
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from book_runtime.homework.folder import Files
from book_runtime.marker import Check

from ..exercises.keys import BETWEEN, Asked, Key, right_answer
from ..exercises.other_numbers import explained, markup_of
from ..exercises.variants import Recipe, Variant
from .code_task import CodeTask
from .data_files import among, files_of
from .sheet import Refused, Sheet, suggestion
from .sources import Source, book, own_exercises
from .statement import Statement, solution_of, statement_of

ON_A_SHEET = 100
COLUMNS = [
    "student",
    "total",
    "notes",
    "file",
    "feedback",
    "account",
    "key",
    "comment",
]  # so no labels


@dataclass(frozen=True)
class Version:
    """One set of numbers. Only ``id`` and ``pieces`` go into the sheet."""

    id: str
    pieces: list[str]
    keys: list[Key]
    answers: list[str]


@dataclass(frozen=True)
class Problem:
    label: str
    title: str
    points: float
    statement: Statement
    questions: list[Asked]
    versions: list[Version]
    code: CodeTask | None
    has_proof: bool  # or any other text for the teacher to read
    is_explained: bool  # that text only explains its code or its answers
    solution: str  # as HTML, for the teacher alone

    @property
    def answer_names(self) -> list[str]:
        return [f"answer/{self.label}/{asked['variable']}" for asked in self.questions]

    @property
    def names(self) -> list[str]:
        """Of all the entries that are marked."""
        others = {"code": self.code, "proof": self.has_proof}
        return self.answer_names + [f"{x}/{self.label}" for x, has in others.items() if has]


def variants_of(label: str, noted: Any, sheet: Sheet) -> list[tuple[Variant, list[str]]]:
    """Each with the HTML of its pieces."""
    questions, keys = noted["questions"], noted["keys"]
    if questions and not all(keys):
        raise Refused(f"exercise {label} has answer boxes, so it needs a solution.")
    if not noted["recipe"]:
        return [(Variant("", [], keys, [*map(right_answer, questions, keys, strict=True)]), [])]
    recipe, seed = Recipe(**noted["recipe"]), sheet.secret + label
    try:
        if label in book().exercises:  # which gives away the answers to its own numbers
            variants = recipe.variants(seed, ON_A_SHEET, unlike=recipe.in_the_book(label))
        else:
            variants = recipe.as_drawn(seed, ON_A_SHEET)
        markups = markup_of([(recipe.slots, variant) for variant in variants])
    except Exception as error:
        raise Refused(f"{label} fails with other numbers: {explained(error)}") from None
    return [*zip(variants, markups, strict=True)]


def versions_of(label: str, noted: Any, sheet: Sheet, places: list[int]) -> list[Version]:
    def on_sheet(key: Key) -> Key:
        if "choice" not in key:
            return key
        options = (sheet.option(label, each) for each in key["choice"].split(BETWEEN))
        return key | {"choice": BETWEEN.join(options)}

    return [
        Version(
            sheet.digest(variant.numbers),
            [pieces[place] for place in places],
            [*map(on_sheet, variant.keys)],
            variant.answers,
        )
        for variant, pieces in variants_of(label, noted, sheet)
    ]


def problem_from(label: str, source: Source, sheet: Sheet, files: Files) -> Problem:
    noted, code = source.exercises[label], None
    statement = statement_of(label, source, sheet)
    if facts := noted.get("code"):
        check = Check(**facts["check"])
        code = CodeTask(label, facts["starter"], check, facts["examples"], files)
    with among(files):
        versions = versions_of(label, noted, sheet, statement.places)
    is_proof = noted["kind"] == "proof" or not (code or noted["questions"])
    return Problem(
        label,
        noted["title"],
        sheet.points[label],
        statement,
        noted["questions"],
        versions,
        code,
        has_proof=is_proof or noted["explain"],
        is_explained=noted["explain"] and not is_proof,
        solution=solution_of(label, source),
    )


def problems_of(sheet: Sheet) -> list[Problem]:
    files = files_of(sheet)
    with ExitStack() as stack:
        homes = dict.fromkeys(book().exercises, book())
        if sheet.own:
            own = stack.enter_context(own_exercises(sheet.own, files))
            for label in own.exercises:
                if label in homes or label in COLUMNS:
                    raise Refused(f"{sheet.own}: the label {label!r} is taken. Choose another.")
                if not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", label):
                    advice = "may have only small letters, digits, hyphens and underscores"
                    raise Refused(f"{sheet.own}: the label {label!r} {advice}.")
                homes[label] = own
        for label in sheet.points:
            if label not in homes:
                advice = suggestion(label, homes) or " “Teaching a course” lists the book's."
                advice += "" if sheet.own else ' If it is your own, add own = "FILE.md".'
                raise Refused(f"{sheet.file}: no exercise has the label {label!r}.{advice}")
        return [problem_from(label, homes[label], sheet, files) for label in sheet.points]
