"""One run of the marker: add to the record, then derive every output from it."""

import shutil
from collections import defaultdict
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from os import fsync
from pathlib import Path

from .accounts import account_in
from .decisions import result_of, take_up
from .hand_ins import HandIn, for_another_sheet, read_hand_ins
from .identity import continuing, edition_of, remembered, worked_in
from .marking import mark_all
from .marks import Marked
from .people import people_of
from .problems import problems_of
from .record import Record
from .reports import Findings, feedback_pages, findings_in, page_names, report_page
from .sheet import Refused, Sheet
from .table import row_of, table_of
from .typed_table import read_table
from .unpacking import Unmarked, unpack


class Places:
    """The table, and what lies beside it."""

    def __init__(self, table: Path) -> None:
        if table.suffix.lower() != ".csv":
            raise Refused(f"the table's name must end in .csv, and {table} does not.")
        self.table = table
        self.record, self.feedback, self.report, self.staging = (
            table.with_name(f"{table.stem}-{end}")
            for end in ("record.sqlite", "feedback", "report.html", "unfinished")
        )

    def holds(self, path: Path) -> bool:
        return any(path.resolve().is_relative_to(x.resolve()) for x in vars(self).values())


@dataclass(frozen=True)
class Outcome:
    sheet: Sheet
    results: list[Marked]
    new_decisions: int
    findings: Findings


def sheet_as_worked(sheet: Sheet, record: Record, hand_ins: list[HandIn], file: Path) -> Sheet:
    earlier = record.editions()
    found = continuing(sheet, remembered(sheet)) or continuing(sheet, earlier)
    if not found and not any(each.sheet == sheet.id for each in hand_ins):
        found = continuing(sheet, worked_in(hand_ins))
    if earlier and earlier[0].id != (found or sheet).id:
        other = f"“{earlier[0].title}”" + ", with another seed" * (
            earlier[0].title == sheet.title
        )
        raise Refused(f"{file} has the marks of another sheet, {other}. Name another table.")
    return found or sheet


def still_unmarked(record: Record, hand_ins: dict[int, HandIn]) -> list[Unmarked]:
    """A file that could not be marked is forgotten once its sender has sent one that can."""

    def sender(file: str) -> object:
        return (account.site, account.id) if (account := account_in(file)) else file

    last = {sender(each.file): number for number, each in hand_ins.items()}
    return [
        x for number, x in record.unmarked().items() if number > last.get(sender(x.file), 0)
    ]


def stage(files: dict[Path, bytes], folder: Path) -> dict[Path, Path]:
    """Write the files that have changed beside their places, so that a full disk harms none."""
    folder.mkdir(exist_ok=True)
    staged = {}
    for number, (file, content) in enumerate(files.items()):
        if not file.exists() or file.read_bytes() != content:
            staged[file] = folder / str(number)
            with staged[file].open("wb") as stream:
                stream.write(content)
                stream.flush()
                fsync(stream.fileno())
    return staged


def install(
    files: dict[Path, bytes], read: bytes, keeping: AbstractContextManager[None], places: Places
) -> None:
    """``read`` is the table as it was read, and ``keeping`` puts that into the record."""
    try:
        staged = stage(files, places.staging)
        places.feedback.mkdir(exist_ok=True)
        with keeping:
            if places.table.exists() and places.table.read_bytes() != read:
                raise Refused(
                    f"{places.table} was saved just now. Mark again, to take that in."
                )
            if places.table in staged:
                staged.pop(places.table).replace(places.table)
        for file, copy in staged.items():
            copy.replace(file)
    finally:
        shutil.rmtree(places.staging, ignore_errors=True)


def derive(sheet: Sheet, record: Record, marks: dict[int, Marked], places: Places) -> Outcome:
    hand_ins, tables = {number: x.hand_in for number, x in marks.items()}, record.tables()
    people = people_of(hand_ins)
    typed = read_table(places.table, sheet, tables)  # again: it may have been saved meanwhile
    earlier = record.decisions()
    latest = {(x.file, x.heading): x for x in earlier}
    new, strays = take_up(typed, sheet, marks, tables)
    new = [x for x in new if latest.get((x.file, x.heading)) != x]
    owner = {file: place for place, person in enumerate(people) for file in person.files}
    decisions = defaultdict(list)
    for decision in earlier + new:
        decisions[owner[decision.file]].append(decision)
    results = [result_of(x, marks[x.files[-1]], decisions[n]) for n, x in enumerate(people)]

    written = [row for rows in tables for row in rows if row.file]
    names = page_names(people, results, written, strays)
    rows = [*map(row_of, results, names, strict=True), *strays]
    findings = findings_in(results, still_unmarked(record, hand_ins), strays)
    pages = zip(names, feedback_pages(sheet, results), strict=True)
    files = {places.feedback / name: page for name, page in pages}
    files[places.table] = table_of(sheet, rows, typed.own_headings)
    files[places.report] = report_page(sheet, results, findings)
    install(files, typed.content, record.replacing(typed.content, new, rows), places)
    for name in {row.cells["feedback"] for row in written} - {*names}:  # under a former name
        (places.feedback / name).unlink(missing_ok=True)
    return Outcome(sheet, results, len(new), findings)


def mark(sheet: Sheet, source: Path, places: Places) -> Outcome:
    hand_ins, unmarked = read_hand_ins(unpack(source, places.holds))
    # Whatever is refused is refused before a record is begun.
    with closing(Record(places.record if places.record.exists() else ":memory:")) as record:
        sheet = sheet_as_worked(sheet, record, hand_ins, places.table)
        unmarked += [
            for_another_sheet(x, sheet.first_title) for x in hand_ins if x.sheet != sheet.id
        ]
        hand_ins = [each for each in hand_ins if each.sheet == sheet.id]
        if not hand_ins and (unmarked or not record.editions()):
            lines = "".join(f"\n  {line}" for line in findings_in([], unmarked, []).files)
            raise Refused(
                f"{source} holds no hand-in for “{sheet.title}” with this seed.{lines}"
            )
        read_table(places.table, sheet, record.tables())
    problems = problems_of(sheet)
    places.table.parent.mkdir(parents=True, exist_ok=True)
    with closing(Record(places.record)) as record:
        record.receive(edition_of(sheet), hand_ins, unmarked)
        marks = mark_all(sheet, problems, record.hand_ins(), record)
        return derive(sheet, record, marks, places)
