"""The teacher's report, which is also the marking desk. ``_web/desk/`` is its script."""

import base64
import hashlib
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from ..addresses import data_uri
from ..paths import SITE
from .decisions import commented_on
from .excerpts import fragment
from .hand_ins import HandIn
from .ledger import Ledger
from .marks import Attempt, Marked
from .pages import rendered
from .record import digest_of
from .reports import Findings, as_set
from .sheet import Sheet
from .similarity import alike

ASSETS = SITE / "_static/book"

type Pair = tuple[str, int, int, float]  # what is alike, whose, and how much


@cache
def assets() -> dict[str, str]:
    """The page holds all that it needs, so that it can be sent to another marker."""
    script, style = ((ASSETS / f"desk.{kind}").read_text() for kind in ("js", "css"))
    style = re.sub(r",url\([^)]*\) ?format\([^)]*\)", "", style)  # each font's older forms
    style = re.sub(r'(?<=url\(")\./([^"]+)', lambda x: data_uri(ASSETS / x[1]), style)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return {"script": script, "style": style, "script_digest": digest}


def by_exercise(results: list[Marked]) -> list[tuple[Attempt, ...]]:
    return [*zip(*(marked.attempts for marked in results), strict=True)]


def reply_of(attempt: Attempt, what: str) -> str:
    return max((part.reply for part in attempt.parts if part.what == what), key=len, default="")


def pairs_in(attempts: tuple[Attempt, ...]) -> Iterator[Pair]:
    problem = attempts[0].problem
    public = {
        "code": [problem.code.starter, problem.code.check.solution] if problem.code else [],
        "text": [fragment(x).get_text(" ") for x in (problem.statement.html, problem.solution)],
    }
    for what, given in public.items():
        for a, b, share in alike(what, [reply_of(x, what) for x in attempts], given):
            yield what, a, b, share


def work_of(marked: Marked, attempt: Attempt, ledger: Ledger) -> dict[str, Any]:
    """``Work`` in desk/data.ts."""
    label = attempt.problem.label
    is_open = attempt.is_to_reread or any(x.state == "to read" for x in attempt.parts)
    return ledger.places[marked.number, label, attempt.text].facts | {
        "version": attempt.version.id,
        "automatic": attempt.worth("right"),
        "isOpen": is_open,
        "typed": "".join(x for to, x in marked.typed.items() if commented_on(to) == label),
        "parts": [vars(part) for part in attempt.parts],
        "notes": [
            x.partition(": ")[2] for x in marked.notes if x.startswith(f"{label}: read ")
        ],
    }


def exercise_of(
    attempts: tuple[Attempt, ...], results: list[Marked], ledger: Ledger
) -> dict[str, Any]:
    problem, solution = attempts[0].problem, fragment(attempts[0].problem.solution)
    for drawn in solution.select(".katex-html"):  # the page sets each formula afresh
        drawn.extract()
    versions = {attempt.version.id: attempt for attempt in attempts}
    return {
        "label": problem.label,
        "title": problem.title,
        "statements": {id: "".join(as_set(attempt)) for id, attempt in versions.items()},
        "solution": str(solution),
        "work": [work_of(*each, ledger) for each in zip(results, attempts, strict=True)],
        "pairs": [*pairs_in(attempts)],
    }


def desk_data(sheet: Sheet, results: list[Marked], ledger: Ledger) -> dict[str, Any]:
    return {
        "sheet": sheet.id,
        "students": [
            x.hand_in.student + f" (account {x.account})" * bool(x.account) for x in results
        ],
        "exercises": [exercise_of(each, results, ledger) for each in by_exercise(results)],
        "edits": ledger.edits,
    }


def lines_on_pairs(data: dict[str, Any]) -> list[str]:
    names = data["students"]
    return [
        f"{exercise['label']}, {what}: {names[a]} and {names[b]}"
        for exercise in data["exercises"]
        for what, a, b, _ in exercise["pairs"]
    ]


def report_page(
    sheet: Sheet, data: dict[str, Any], findings: Findings, stem: str, first: HandIn
) -> bytes:
    """Two classes with one sheet are told apart, in the browser, by their ``first`` files."""
    storage = digest_of(sheet.id, first.file, first.student)[:16]
    context = {"data": data | {"file": f"{stem}-decisions"}, "storage": storage, **assets()}
    return rendered("report.html", sheet=sheet, findings=findings, **context)
