"""One run of the marker: add to the record, then derive every output from it."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .accounts import account_in
from .decisions import result_of, take_up
from .desk import desk_data, lines_on_pairs, report_page
from .filling import Filled, fill
from .gradebook import column_for, gradebook_from
from .hand_ins import HandIn, for_another_sheet, read_hand_ins
from .identity import continuing, edition_of, remembered, worked_in
from .ledger import Edit, Ledger, as_decision, read_decisions, with_words
from .marking import mark_all
from .marks import Marked
from .outputs import Places, install
from .people import Person, people_of
from .problems import problems_of
from .record import Decision, News, Record, Row
from .reports import Findings, feedback_pages, feedback_zip, findings_in, page_names
from .sheet import Refused, Sheet
from .table import row_of, table_of
from .typed_table import read_table
from .unpacking import Unmarked, unpack

ALIKE = "Unusually alike, which is worth a look and proves nothing"


@dataclass(frozen=True)
class Brought:
    """The teacher's own files, and choice of column."""

    decisions: Sequence[Path] = ()
    gradebook: Path | None = None
    column: str = ""


@dataclass(frozen=True)
class Outcome:
    sheet: Sheet
    results: list[Marked]
    news: News
    findings: Findings
    filled: Filled | None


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


def results_of(
    people: list[Person], marks: dict[int, Marked], typed: list[Decision], ledger: Ledger
) -> list[Marked]:
    owner = {file: place for place, person in enumerate(people) for file in person.files}
    decisions: dict[int, list[Decision]] = defaultdict(list)
    words: dict[int, dict[tuple[str, str], Any]] = defaultdict(dict)
    standings = ledger.standings()
    for decision in [*typed, *(as_decision(*each) for each in standings)]:
        decisions[owner[decision.file]].append(decision)
    for place, standing in standings:
        words[owner[place.number]][place.attempt.problem.label, place.attempt.text] = standing
    return [
        with_words(result_of(person, marks[person.files[-1]], decisions[n]), words[n])
        for n, person in enumerate(people)
    ]


def chosen_gradebook(
    sheet: Sheet, record: Record, brought: Brought
) -> tuple[bytes, str] | None:
    """The last one is filled again in every run, so that the filled copy is never stale."""
    content, heading = record.gradebook() or (None, "")
    if (content := brought.gradebook.read_bytes() if brought.gradebook else content) is None:
        if brought.column:
            raise Refused("--column needs a --gradebook.")
        return None
    book = gradebook_from(content)
    is_still_there = any(column.heading == heading for column in book.columns)
    asked = brought.column or heading * is_still_there
    return content, column_for(book, sheet.title, asked).heading


def filled_in(
    sheet: Sheet, download: tuple[bytes, str], rows: list[Row], unmarked: list[Unmarked]
) -> Filled:
    book = gradebook_from(download[0])
    column, files = column_for(book, sheet.title, download[1]), [x.file for x in unmarked]
    # A row of the teacher's own that has no mark yet is no total of 0.
    rows = [x for x in rows if x.file or any(map(x.cells.get, sheet.points))]
    return fill(book, column, rows, sum(sheet.points.values()), files)


def participant_of(marked: Marked) -> str:
    account = account_in(marked.hand_in.file)
    return account.id if account and account.site == "Moodle" else ""


def derive(
    sheet: Sheet,
    record: Record,
    marks: dict[int, Marked],
    places: Places,
    edits: list[Edit],
    download: tuple[bytes, str] | None,
) -> Outcome:
    hand_ins, tables = {number: x.hand_in for number, x in marks.items()}, record.tables()
    people = people_of(hand_ins)
    typed = read_table(places.table, sheet, tables)  # again: it may have been saved meanwhile
    earlier, received = record.decisions(), record.edits()
    new, strays = take_up(typed, sheet, marks, tables)
    latest = {(x.file, x.heading): x for x in earlier}
    # A mark that was typed before is news again if the last table showed another.
    shown = {row.file: row.cells for table in tables[-1:] for row in table}
    new = [
        x
        for x in new
        if latest.get((x.file, x.heading)) != x
        or (x.heading in sheet.points and shown.get(x.file, {}).get(x.heading) != x.value)
    ]
    known = {json.dumps(edit, sort_keys=True) for edit, _ in received}
    unseen = [x for x in edits if json.dumps(x, sort_keys=True) not in known]
    fresh = [(edit, len(earlier) + len(new)) for edit in unseen]
    news = News(new, fresh, download)
    ledger = Ledger.of(people, marks, received + fresh, earlier + new)
    results = results_of(people, marks, earlier + new, ledger)

    written = [row for rows in tables for row in rows if row.file]
    names = page_names(people, results, written, strays)
    rows = [*map(row_of, results, names, strict=True), *strays]
    unmarked = still_unmarked(record, hand_ins)
    filled = filled_in(sheet, download, rows, unmarked) if download else None
    desk = desk_data(sheet, results, ledger)
    findings = findings_in(results, unmarked, strays)
    findings.more.update(filled.lists if filled else {}, **{ALIKE: lines_on_pairs(desk)})
    if count := ledger.strangers():
        findings.files.append(f"{count} decisions are on work that this record does not have")

    pages = dict(zip(names, feedback_pages(sheet, results), strict=True))
    participants = filled.participants if filled else {}
    files = {places.feedback / name: page for name, page in pages.items()}
    files[places.zip] = feedback_zip(
        pages, [participants.get(n) or participant_of(x) for n, x in enumerate(results)]
    )
    files[places.table] = table_of(sheet, rows, typed.own_headings)
    first = hand_ins[min(hand_ins)]
    files[places.report] = report_page(sheet, desk, findings, places.table.stem, first)
    files |= {places.gradebook: filled.content} if filled else {}
    install(files, typed.content, record.replacing(typed.content, news, rows), places)
    for name in {row.cells["feedback"] for row in written} - {*names}:  # under a former name
        (places.feedback / name).unlink(missing_ok=True)
    return Outcome(sheet, results, news, findings, filled)


def mark(sheet: Sheet, source: Path, places: Places, brought: Brought | None = None) -> Outcome:
    brought = brought or Brought()
    for file in brought.decisions:
        if file.resolve().is_relative_to(source.resolve()):
            raise Refused(f"{file} lies among the hand-ins, which students write. Move it out.")
    if brought.gradebook and places.holds(brought.gradebook):
        raise Refused(f"{brought.gradebook} is the marker's own. Give the site's download.")
    download_path = brought.gradebook and brought.gradebook.resolve()
    hand_ins, unmarked = read_hand_ins(
        unpack(source, lambda path: places.holds(path) or path.resolve() == download_path)
    )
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
        edits = [edit for file in brought.decisions for edit in read_decisions(file, sheet)]
        download = chosen_gradebook(sheet, record, brought)
    problems = problems_of(sheet)
    places.table.parent.mkdir(parents=True, exist_ok=True)
    with closing(Record(places.record)) as record:
        record.receive(edition_of(sheet), hand_ins, unmarked)
        marks = mark_all(sheet, problems, record.hand_ins(), record)
        return derive(sheet, record, marks, places, edits, download)
