"""Read the table back, as a spreadsheet has saved it, and find what the teacher typed."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from unicodedata import normalize

from bs4 import UnicodeDammit

from .record import Row
from .sheet import Refused, Sheet
from .table import as_typed, headings_of

# What says whose row it is. Excel alters these unasked, so a change to them is no decision.
NAMING = ["student", "file", "feedback", "account", "key", "out of"]
MOST_FAULTS = 20


@dataclass(frozen=True)
class TypedRow:
    place: str  # for a message
    cells: dict[str, str]
    written: Row | None  # what it was before the teacher had it, if its key tells
    is_lossy: bool  # its encoding lacks most characters

    def reads(self, heading: str, text: str) -> bool:
        """Whether a cell is what the spreadsheet would have left of this text."""
        cell, text = (normalize("NFC", x.strip()) for x in (self.cells.get(heading, ""), text))
        if (number := number_in(text)) is not None and (found := number_in(cell)) is not None:
            return number == found
        # What an encoding lacks becomes ? or the nearest letter. The ? may be saved again.
        stand_in = "." if self.is_lossy else r"\?"
        parts = (
            re.escape(x) if x.isascii() else f"(?>{x}|{stand_in * (1 + (x > '\uffff'))})"
            for x in text
        )
        return cell == text or bool(re.fullmatch("".join(parts), cell))

    def changes_from(self, row: Row) -> dict[str, str]:
        return {
            heading: cell
            for heading, cell in self.cells.items()
            if heading not in NAMING and not self.reads(heading, row.cells.get(heading, ""))
        }


@dataclass(frozen=True)
class TypedTable:
    content: bytes
    own_headings: list[str]
    rows: list[TypedRow]


def number_in(cell: str) -> float | None:
    text = normalize("NFKC", cell).strip().removeprefix("'").replace(",", ".")
    return float(text) if re.fullmatch(r"\d+\.?\d*|\.\d+", text) else None


def lines_of(text: str, file: Path) -> list[list[str]]:
    for delimiter in ",;\t":
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        first = next(lines, [])
        if {"student", "total"} <= {each.strip().lower() for each in first}:
            return [first, *lines]
    problem = "its first row lacks “student” or “total”"
    raise Refused(f"{file} is not a table of marks: {problem}. Mend it, or name another file.")


def faults_in(row: TypedRow, sheet: Sheet, names: set[str]) -> Iterator[str]:
    changes = row.changes_from(row.written) if row.written else row.cells
    for label, points in sheet.points.items():
        if cell := changes.get(label):
            if (mark := number_in(cell)) is None:
                yield f"{row.place}, column {label}: cannot read {cell!r} as a mark"
            elif mark > points:
                yield f"{row.place}, column {label}: {cell} is above its points, {points:g}"
    student = row.cells["student"]
    owner = row.written.cells["student"] if row.written else student
    if not student:
        yield f"{row.place}, column student: it is empty"
    elif student in names and not row.reads("student", owner):
        yield f"{row.place}: its key is that of {owner}. Were only some columns sorted?"


def read_table(file: Path, sheet: Sheet, tables: list[list[Row]]) -> TypedTable:
    """Refuse it whole if any mark is in doubt. If it has gone, it is as it was last written."""
    content = file.read_bytes() if file.exists() else b""
    if not content.strip():
        last = tables[-1] if tables else []
        return TypedTable(content, [], [TypedRow("", row.cells, row, False) for row in last])
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    first, *lines = lines_of(decoded.unicode_markup or "", file)
    ours, written = headings_of(sheet), {x.cells["key"]: x for rows in tables for x in rows}
    headings = [
        x.lower() if x.lower() in ours else x for x in map(as_typed, map(str.strip, first))
    ]
    if not (tables or sheet.points.keys() & headings):
        raise Refused(f"{file} has the marks of another sheet. Name another file.")
    is_lossy = content.isascii() or not str(decoded.original_encoding).startswith("utf")
    names = {row.cells["student"] for row in written.values()}
    rows, keys = [], dict[str, int]()
    faults = [
        f"two columns are headed {x!r}" for x in {*headings} - {""} if headings.count(x) > 1
    ]
    for number, line in enumerate(lines, 2):
        if not any(texts := [as_typed(cell.strip()) for cell in line]):
            continue
        cells = dict.fromkeys(headings, "") | dict(zip(headings, texts, strict=False))
        cells.pop("", None)
        key, place = cells.get("key", ""), f"row {number} ({cells['student'][:40]})"
        rows.append(row := TypedRow(place, cells, written.get(key), is_lossy))
        faults += faults_in(row, sheet, names)
        unheaded = [
            n for n, text in enumerate(texts) if text and not "".join(headings[n : n + 1])
        ]
        if unheaded:
            faults.append(f"{place}, column {unheaded[0] + 1}: that column needs a heading")
        elif not row.written and written.keys() & re.findall(r"k\w{12}", " ".join(texts)):
            faults.append(f"{place}: its cells have slipped out of their columns")
        if row.written and keys.setdefault(key, number) != number:
            faults.append(
                f"{place} has the key of row {keys[key]}. Empty it in a row of your own"
            )
    if faults:
        listed = "\n  ".join(faults[:MOST_FAULTS])
        raise Refused(f"{file} needs mending, and nothing has been changed.\n  {listed}")
    # An exercise that has left the sheet is no column of the teacher's.
    former = {
        x for row in written.values() if row.file for x in takewhile("total".__ne__, row.cells)
    }
    return TypedTable(content, [x for x in headings if x and x not in {*ours, *former}], rows)
