"""Turn what the teacher typed into decisions, and lay those over the marker's own marks."""

import dataclasses
import math
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from .accounts import account_in
from .hand_ins import HandIn
from .marks import Attempt, Marked
from .people import Person
from .record import Decision, Row
from .sheet import Refused, Sheet
from .table import figures, keyed, row_of
from .typed_table import TypedRow, TypedTable, number_in

NO_HAND_IN = "no hand-in has been received for this row, so it stands as you left it"
TYPED_TOTAL = "total as typed"


def commented_on(heading: str) -> str | None:
    """The label that a column of comments is for, or "" if it is for the whole sheet."""
    found = re.fullmatch(r"(?:(\S+) +)?comments?", heading.lower())
    return (found[1] or "") if found else None


def is_named(row: TypedRow, student: str) -> bool:
    cell = row.cells["student"].removeprefix("'")
    if student.isascii() and student.isdigit() and re.fullmatch(r"\d[.,]?\d*E\+\d+", cell):
        return math.isclose(float(cell.replace(",", ".")), int(student), rel_tol=1e-5)
    return row.reads("student", student) or row.reads("student", f"'{student}")


def file_for(row: TypedRow, hand_ins: dict[int, HandIn]) -> int | None:
    """A row without a key goes by its name and its file, which may now lie in other folders."""
    parts = PurePosixPath(row.cells.get("file", "").removeprefix("'")).parts
    named = [n for n, each in hand_ins.items() if is_named(row, each.student)]
    for length in range(len(parts), 0, -1):
        end = dataclasses.replace(row, cells={"file": "/".join(parts[-length:])})
        ends = {n: "/".join(hand_ins[n].file.split("/")[-length:]) for n in named}
        found = [n for n in named if end.reads("file", ends[n])]
        accounts = {(x.site, x.id) for n in found if (x := account_in(hand_ins[n].file))}
        if len(accounts) > 1 or len({hand_ins[n].student for n in found}) > 1:
            raise Refused(f"{row.place} fits several people. Mend its student and its file.")
        if found and (length == len(parts) or not account_in("/".join(parts))):
            return found[0]
    return None


def own_notes(cell: str, markers: list[str], row: TypedRow) -> str:
    pieces = [piece.strip() for piece in cell.split(";")]
    for note in filter(None, map(str.strip, ";".join(markers).split(";"))):
        for place, piece in enumerate(pieces):
            if dataclasses.replace(row, cells={"": piece[: len(note)]}).reads("", note):
                pieces[place] = piece[len(note) :].strip()
    return "; ".join(filter(None, pieces))


def decisions_in(row: TypedRow, before: Row, marked: Marked) -> Iterator[Decision]:
    changes, attempts = row.changes_from(before), {x.problem.label: x for x in marked.attempts}
    # Where a text earns nothing, the number in its exercise's cell does not change.
    if number_in(changes.pop("to read", "")) == 0:
        awaiting = [label for label, attempt in attempts.items() if attempt.to_read]
        changes |= {label: row.cells[label] for label in awaiting if row.cells.get(label)}
    marks = sum(number_in(row.cells.get(label, "")) or 0 for label in attempts)
    if (total := changes.pop("total", "")) and not row.reads("total", figures(round(marks, 2))):
        changes[TYPED_TOTAL] = total
    for heading, value in changes.items():
        if heading in attempts:
            value = figures(number_in(value))
        elif heading == "notes":
            value = own_notes(value, before.notes, row)
        attempt = attempts.get(heading) or attempts.get(commented_on(heading) or "")
        text, automatic = (attempt.text, attempt.worth("right")) if attempt else ("", 0)
        yield Decision(marked.number, heading, value, text, automatic)


def without_hand_in(row: TypedRow, sheet: Sheet) -> Row:
    cells = row.written.cells | row.changes_from(row.written) if row.written else row.cells
    marks = {label: number_in(cells.get(label, "")) for label in sheet.points}
    cells = cells | {label: figures(mark) for label, mark in marks.items()}
    cells["total"] = figures(round(sum(filter(None, marks.values())), 2))
    cells["out of"] = figures(sum(sheet.points.values()))
    cells["notes"] = own_notes(cells.get("notes", ""), [NO_HAND_IN], row)
    return keyed(None, cells, [NO_HAND_IN], row.place)


def take_up(
    table: TypedTable, sheet: Sheet, marks: dict[int, Marked], tables: list[list[Row]]
) -> tuple[list[Decision], list[Row]]:
    """Return the new decisions, and the rows that no hand-in belongs to."""
    hand_ins = {number: marked.hand_in for number, marked in marks.items()}
    last = {row.file: row for rows in tables for row in rows}
    decisions: list[Decision] = []
    strays = []
    for row in table.rows:
        if row.written and row.written.file:
            decisions += decisions_in(row, row.written, marks[row.written.file])
            continue
        stray = without_hand_in(row, sheet)
        whole = dataclasses.replace(row, cells=stray.cells) if row.written else row
        if file := file_for(whole, hand_ins):
            before = last.get(file) or row_of(marks[file], "")
            before = dataclasses.replace(before, notes=[*before.notes, NO_HAND_IN])
            # An empty cell here may never have held the mark that the record has.
            decisions += [x for x in decisions_in(whole, before, marks[file]) if x.value]
        else:
            strays.append(stray)
    return decisions, strays


def decided(attempt: Attempt, decisions: list[Decision]) -> tuple[Attempt, str]:
    """The attempt with the teacher's mark, and what the teacher should know about that."""
    by_text = {x.text: x for x in decisions if x.heading == attempt.problem.label}
    standing = {text: x for text, x in by_text.items() if x.value}
    if not standing:
        return attempt, ""
    decision = standing.get(attempt.text) or [*standing.values()][-1]
    mark, automatic = float(decision.value), attempt.worth("right")
    if decision.text != attempt.text or mark > attempt.problem.points:
        why = "for an earlier text" if decision.text != attempt.text else "out of more points"
        note = f"read again: you gave {decision.value} {why}"
        note += f", and the marker now gives {figures(automatic)}" * (attempt.mark is not None)
        return dataclasses.replace(attempt, is_to_reread=True), note
    note = ""
    if automatic != decision.automatic:
        change = f"{figures(decision.automatic)} to {figures(automatic)}"
        note = f"your {decision.value} stands, but the marker's own mark has gone from {change}"
    elif mark != automatic and not attempt.to_read:
        note = f"you gave {decision.value} in place of the marker's {figures(automatic)}"
    return dataclasses.replace(attempt, given=mark), note


def result_of(person: Person, marked: Marked, decisions: list[Decision]) -> Marked:
    """``marked`` is the person's latest hand-in, and ``decisions`` are about any of theirs."""
    labels = {attempt.problem.label for attempt in marked.attempts}
    # Only a mark or a comment on an exercise has a text; the exercise may have left the sheet.
    typed = {
        x.heading: x for x in decisions if not x.text or commented_on(x.heading) is not None
    }
    comments = {commented_on(heading): x for heading, x in typed.items() if x.value}
    attempts, notes = [], [*person.notes, *marked.notes]
    for attempt in marked.attempts:
        attempt, note = decided(attempt, decisions)
        notes += [f"{attempt.problem.label}: {note}"] * bool(note)
        if comment := comments.get(attempt.problem.label):
            about = "(On your earlier hand-in.) " * (comment.text != attempt.text)
            attempt = dataclasses.replace(attempt, comment=about + comment.value)
        attempts.append(attempt)
    return dataclasses.replace(
        marked,
        attempts=attempts,
        notes=notes,
        account=person.account,
        typed={heading: x.value for heading, x in typed.items() if heading not in labels},
        comment=comments[""].value if "" in comments else "",
    )
