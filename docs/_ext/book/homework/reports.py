"""A page of feedback for each student, and a report for the teacher."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from statistics import mean

from bs4 import Comment

from .hand_ins import Unmarked, printable
from .marks import Attempt, Marked
from .pages import write_page
from .sheet import Sheet
from .statement import fragment

MOST_SLIPS = MOST_NAMED = 10


@dataclass(frozen=True)
class Findings:
    files: list[str]  # a line for each that was not marked, or needs a look
    hardest: list[str]
    slips: list[str]

    @property
    def sections(self) -> list[tuple[str, list[str]]]:
        headings = "Files to look at", "The exercises, hardest first", "The commonest slips"
        lists = self.files, self.hardest, self.slips
        return [each for each in zip(headings, lists, strict=True) if each[1]]


def as_set(attempt: Attempt) -> list[str]:
    """The statement with this student's numbers, cut after each question.

    Its maths is MathML, which needs no files.
    """
    statement = fragment(attempt.problem.statement.html)
    for piece, markup in zip(statement.select(".drawn"), attempt.version.pieces, strict=True):
        piece.replace_with(fragment(markup))
    for question in statement.select(".question"):
        question.insert_after(Comment("cut"))
        for number, option in enumerate(question.select("input[type=radio]"), 1):
            option.replace_with(f"{number}.")
    for part in statement.select(".katex-html, .reply, .starter, .scratch, details"):
        part.extract()
    return str(statement).split("<!--cut-->")


def write_feedback(folder: Path, sheet: Sheet, results: list[Marked]) -> list[str]:
    """Return the name of each page."""
    folder.mkdir(exist_ok=True)
    for earlier in folder.glob("feedback-*.html"):
        earlier.unlink()
    names: list[str] = []
    statements = {}
    for marked in results:
        stem = "-".join(["feedback", *re.findall(r"\w+", marked.hand_in.student[:50])])
        files = (folder / f"{stem}{f'-{n}' * (n > 1)}.html" for n in count(1))
        taken = {name.casefold() for name in names}  # for a folder copied to another system
        file = next(x for x in files if x.name.casefold() not in taken and not x.exists())
        for attempt in marked.attempts:
            if (key := (attempt.problem.label, attempt.version.id)) not in statements:
                statements[key] = as_set(attempt)
        write_page(file, "feedback.html", sheet=sheet, marked=marked, statements=statements)
        names.append(file.name)
    return names


def findings_in(results: list[Marked], unmarked: list[Unmarked]) -> Findings:
    files = [f"{each.file}: NOT MARKED: {each.reason}" for each in unmarked]
    noted = defaultdict(list)
    for marked in results:
        for note in marked.notes:
            noted[note].append(f"{marked.hand_in.file} ({marked.hand_in.student})")
    for note, names in noted.items():
        many = [f"{len(names)} hand-ins, named in the table's notes"]
        files += [f"{name}: {note}" for name in (names if len(names) <= MOST_NAMED else many)]
    shares, slips = [], Counter[tuple[str, str]]()
    for number, attempts in enumerate(zip(*(x.attempts for x in results), strict=True), 1):
        problem = attempts[0].problem
        label = f"{problem.label} (no. {number})"
        if parts := [part for each in attempts for part in each.parts if part.what != "text"]:
            right, blank = (
                mean(x.state == state for x in parts) for state in ("right", "blank")
            )
            aside = ", apart from its proof" * problem.has_proof
            shares.append((right, f"{label}: {right:.0%} right, {blank:.0%} blank{aside}"))
        for attempt in attempts:
            slips.update({(label, part.advice) for part in attempt.parts if part.advice})
    commonest = sorted(slips.items(), key=lambda item: (-item[1], item[0]))[:MOST_SLIPS]
    return Findings(
        files,
        [line for _, line in sorted(shares)],
        [
            f"{label}, {n} hand-in{'s' * (n > 1)}: {printable(advice)[:200]}"
            for (label, advice), n in commonest
        ],
    )


def write_report(file: Path, sheet: Sheet, results: list[Marked], findings: Findings) -> None:
    proofs = [
        (attempts[0].problem, [*zip(results, attempts, strict=True)])
        for attempts in zip(*(marked.attempts for marked in results), strict=True)
        if attempts[0].problem.has_proof
    ]
    context = {"sheet": sheet, "count": len(results), "findings": findings, "proofs": proofs}
    write_page(file, "report.html", as_set=as_set, **context)
