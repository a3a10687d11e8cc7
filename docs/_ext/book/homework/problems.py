"""The exercises of one sheet, each with the numbers that its students may be given."""

import hashlib
import json
import re
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from book_runtime.marker import Check

from ..exercises.keys import Asked, Key, option_number, right_answer
from ..exercises.other_numbers import markup_of
from ..exercises.variants import Recipe, Variant
from .code_task import CodeTask
from .sheet import Refused, Sheet, suggestion
from .sources import Source, book, own_exercises
from .statement import Statement, statement_of

ON_A_SHEET = 100
COLUMNS = ["student", "total", "notes", "file", "feedback"]  # of the table, so no labels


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
    has_proof: bool


def version_of(variant: Variant, pieces: list[str], questions: list[Asked]) -> Version:
    keys = [
        # A sheet's options are numbered.
        {"choice": str(option_number(asked, key))} if "choice" in key else key
        for asked, key in zip(questions, variant.keys, strict=True)
    ]
    id = hashlib.sha256(json.dumps(variant.texts).encode()).hexdigest()[:12]
    return Version(id, pieces, keys, variant.answers)


def versions_of(label: str, noted: Any, sheet: Sheet, places: list[int]) -> list[Version]:
    questions, keys = noted["questions"], noted["keys"]
    if questions and not all(keys):
        raise Refused(f"exercise {label} has answer boxes, so it needs a solution.")
    if not noted["recipe"]:
        fixed = Variant([], keys, list(map(right_answer, questions, keys)))
        return [version_of(fixed, [], questions)]
    recipe = Recipe(**noted["recipe"])
    try:
        # The book gives away the answers to its own numbers.
        public = recipe.in_the_book(label) if label in book().exercises else []
        variants = recipe.variants(sheet.secret + label, ON_A_SHEET, public)
        markups = markup_of([(recipe.slots, variant) for variant in variants])
    except Exception as error:
        raise Refused(f"the solution of {label} fails with other numbers: {error!r}") from None
    return [
        version_of(variant, [pieces[place] for place in places], questions)
        for variant, pieces in zip(variants, markups, strict=True)
    ]


def problem_from(label: str, source: Source, sheet: Sheet) -> Problem:
    noted, code = source.exercises[label], None
    statement = statement_of(label, source, sheet.hints)
    if facts := noted.get("code"):
        code = CodeTask(label, facts["starter"], Check(**facts["check"]), facts["examples"])
    return Problem(
        label,
        noted["title"],
        sheet.points[label],
        statement,
        noted["questions"],
        versions_of(label, noted, sheet, statement.places),
        code,
        has_proof=noted["kind"] == "proof" or not (code or noted["questions"]),
    )


def problems_of(sheet: Sheet) -> list[Problem]:
    with ExitStack() as stack:
        homes = dict.fromkeys(book().exercises, book())
        if sheet.own:
            own = stack.enter_context(own_exercises(sheet.own))
            for label in own.exercises:
                if label in homes or label in COLUMNS:
                    raise Refused(f"{sheet.own}: the label {label!r} is taken. Choose another.")
                if not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", label):
                    advice = "may have only small letters, digits, hyphens and underscores"
                    raise Refused(f"{sheet.own}: the label {label!r} {advice}.")
                homes[label] = own
        for label in sheet.points:
            if label not in homes:
                advice = suggestion(label, homes) or " “Teaching a course” lists them all."
                raise Refused(f"{sheet.file}: no exercise has the label {label!r}.{advice}")
        return [problem_from(label, homes[label], sheet) for label in sheet.points]
