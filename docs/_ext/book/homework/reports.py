"""A page of feedback for each student, and the findings for the teacher."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from itertools import chain, count
from statistics import fmean
from unicodedata import category, normalize
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bs4 import Comment

from .excerpts import fragment
from .marks import Attempt, Marked
from .pages import rendered
from .people import Person
from .record import Row
from .sheet import Sheet
from .unpacking import JOINERS, Unmarked, printable

MOST_SLIPS = MOST_NAMED = 10


@dataclass(frozen=True)
class Findings:
    NAMELESS = "The exercises, hardest first", "The commonest slips"

    files: list[str]  # a line for each that was not marked, or needs a look
    hardest: list[str]
    slips: list[str]
    more: dict[str, list[str]] = field(default_factory=dict)  # by heading

    @property
    def sections(self) -> list[tuple[str, list[str]]]:
        lists = {"Files to look at": self.files, **self.more}
        lists |= zip(self.NAMELESS, [self.hardest, self.slips], strict=True)
        return [(heading, lines) for heading, lines in lists.items() if lines]


def as_set(attempt: Attempt) -> list[str]:
    """The statement with this student's numbers, cut after each question.

    Its maths is MathML, which needs no files.
    """
    statement = fragment(attempt.problem.statement.html)
    for piece, markup in zip(statement.select(".drawn"), attempt.version.pieces, strict=True):
        piece.replace_with(fragment(markup))
    for question in statement.select(".question"):
        question.insert_after(Comment("cut"))
        for number, option in enumerate(question.select("fieldset input"), 1):
            option.replace_with(f"{number}.")
    for part in statement.select(".katex-html, .reply, .starter, .scratch, details"):
        part.extract()
    return str(statement).split("<!--cut-->")


def stem_of(*texts: str) -> str:
    """Letters with their marks, and digits: for a file's name, on any system."""
    text = normalize("NFC", " ".join(texts))
    words = "".join(x if category(x)[0] in "LMN" or x in JOINERS else " " for x in text).split()
    return "-".join(["feedback", *words]).encode()[:200].decode(errors="ignore")


def page_names(
    people: list[Person], results: list[Marked], written: list[Row], strays: list[Row]
) -> list[str]:
    """A person keeps their page while they keep their name, and it never passes to another."""
    # In one letter case, for a folder that is copied to another system.
    taken = {row.cells.get("feedback", "").casefold() for row in written + strays}
    kept = {(row.file, row.cells["student"]): row.cells["feedback"] for row in written}
    bearers = Counter(stem_of(marked.hand_in.student).casefold() for marked in results)
    names, used = [], set[str]()
    for person, marked in zip(people, results, strict=True):
        student = marked.hand_in.student
        own = (kept[file, student] for file in person.files if (file, student) in kept)
        is_shared = bearers[stem_of(student).casefold()] > 1
        stem = stem_of(student, person.account * is_shared)
        new = (f"{stem}{f'-{n}' * (n > 1)}.html" for n in count(1))
        free = chain(own, (name for name in new if name.casefold() not in taken))
        names.append(name := next(name for name in free if name not in used))
        taken.add(name.casefold())
        used.add(name)
    return names


def feedback_pages(sheet: Sheet, results: list[Marked]) -> Iterator[bytes]:
    statements = {}
    for marked in results:
        for attempt in marked.attempts:
            if (key := (attempt.problem.label, attempt.version.id)) not in statements:
                statements[key] = as_set(attempt)
        yield rendered("feedback.html", sheet=sheet, marked=marked, statements=statements)


def findings_in(results: list[Marked], unmarked: list[Unmarked], strays: list[Row]) -> Findings:
    files = [f"{each.file}: NOT MARKED: {each.reason}" for each in unmarked]
    noted = defaultdict(list)
    for row in strays:
        noted[row.notes[0]].append(row.cells["student"])
    for marked in results:
        for note in marked.notes:
            noted[note].append(f"{marked.hand_in.file} ({marked.hand_in.student})")
    for note, names in noted.items():
        many = [f"{len(names)} rows, named in the table's notes"]
        files += [f"{name}: {note}" for name in (names if len(names) <= MOST_NAMED else many)]
    shares, slips = [], Counter[tuple[str, str]]()
    for number, attempts in enumerate(zip(*(x.attempts for x in results), strict=True), 1):
        problem = attempts[0].problem
        label = f"{problem.label} (no. {number})"
        if parts := [part for each in attempts for part in each.parts if part.what != "text"]:
            right, blank = (
                fmean([x.state == state for x in parts], [x.weight for x in parts])
                for state in ("right", "blank")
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


def feedback_zip(pages: dict[str, bytes], participants: list[str]) -> bytes:
    """Moodle takes the second piece of a folder's name for the participant's number."""
    with ZipFile(packed := BytesIO(), "w") as archive:
        for (name, page), number in zip(pages.items(), participants, strict=True):
            folder = f"{name.removesuffix('.html')}_{number}_assignsubmission_file_"
            path = f"{folder}/feedback.html" if number else name
            archive.writestr(ZipInfo(path), page, ZIP_DEFLATED)  # undated, so that it repeats
    return packed.getvalue()
