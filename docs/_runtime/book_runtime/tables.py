"""Read a table as a spreadsheet saves it, or say which cell stands in the way."""

import csv
import io
import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

MOST_CELLS = 2_000_000
MOST_KINDS = 100  # of word, in one column
FEWEST_ROWS = 12
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
MEASURE = re.compile(r"[^\w#]*\d[\d.,'’ ]*\W*")  # such as 1.234,5 or 12% or $5
GAPS = {"", "?", "-", "na", "n/a", "#n/a", "nan", "null", "#div/0!", "#value!", "#ref!"}

type Rows = dict[int, list[str]]  # by their numbers in a spreadsheet


@dataclass
class Column:
    name: str
    cells: dict[int, str]

    def fault(self, row: int, why: str) -> ValueError:
        held = f"holds “{self.cells[row]}”" if self.cells[row] else "is blank"
        return ValueError(f"row {row}, column “{self.name}” {held}: {why}")

    def refuse_gaps(self, gaps: set[str]) -> None:
        for row, cell in self.cells.items():
            if cell.lower() in gaps:
                raise self.fault(row, "fill it in, or delete that row")

    def is_numeric(self) -> bool:
        numbers = sum(
            bool(NUMBER.fullmatch(cell) or MEASURE.fullmatch(cell))
            for cell in self.cells.values()
        )
        return 2 * numbers > len(self.cells)

    def kinds(self) -> list[str]:
        first: dict[str, str] = {}
        for row, cell in self.cells.items():
            gist = unicodedata.normalize("NFKC", cell).casefold().rstrip(".")
            if (other := first.setdefault(gist, cell)) != cell:
                advice = "If they are one thing, spell them alike; if two, rename one"
                raise self.fault(row, f"another row has “{other}”. {advice}")
        return sorted(first.values())

    def one_hot(self) -> list[Column]:
        return [
            Column(f"{self.name}: {kind}", {n: "01"[x == kind] for n, x in self.cells.items()})
            for kind in self.kinds()
        ]

    def has_too_many_kinds(self) -> bool:
        return len(set(self.cells.values())) > min(MOST_KINDS, len(self.cells) / 2)

    def counts_rows(self) -> bool:
        cells = list(self.cells.values())
        is_whole = cells[0] in ("0", "1") and all(map(str.isdecimal, cells))
        return is_whole and all(int(a) + 1 == int(b) for a, b in pairwise(cells))


def tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).replace("−", "-").split())


def unspaced(number: str) -> str:
    return re.sub(r"(?<=\d)[ '’](?=\d{3}\b)", "", unicodedata.normalize("NFKC", number))


def rows_of(path: str | Path) -> Rows:
    """Without empty rows, or titles above the table."""
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text; save it as “CSV UTF-8”") from None
    # A comma may be a decimal mark, so it is the last to be tried.
    for mark in "\t;|,":
        reader = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)
        try:
            rows = {n: row for n, row in enumerate(reader, 1) if "".join(row).strip()}
        except csv.Error:
            rows = {}  # the marks are others, and so a quotation is left open
        if 2 * sum(len(row) > 1 for row in rows.values()) > len(rows):
            break
    else:
        raise ValueError(f"{path} is not a table, with commas or semicolons between columns")
    if sum(map(len, rows.values())) > MOST_CELLS:
        raise ValueError(f"{path} has more than {MOST_CELLS:,} cells; use part of it")
    rows = {n: [tidy(cell) for cell in row] for n, row in rows.items()}
    filled = {n: sum(map(bool, row)) for n, row in rows.items()}
    usual = Counter(filled.values()).most_common(1)[0][0]
    top = next(n for n in rows if filled[n] > usual / 2)
    rows = {n: row for n, row in rows.items() if n >= top}
    width = max(at for at, cell in enumerate(rows[top]) if cell) + 1
    for n, row in rows.items():
        if len(row) < width or any(row[width:]):
            raise ValueError(f"row {n} has {len(row)} cells, but row {top} has {width}")
    return {n: row[:width] for n, row in rows.items()}


def columns_of(rows: Rows) -> list[Column]:
    top, *rest = rows
    # A first row is no heading if each of its cells is a number or occurs again below.
    again = [any(rows[n][at] == cell for n in rest) for at, cell in enumerate(rows[top])]
    if all(seen or NUMBER.fullmatch(cell) for seen, cell in zip(again, rows[top], strict=True)):
        names, rest = [""] * len(again), [top, *rest]
    else:
        names = rows[top]
    if len(rest) < FEWEST_ROWS:
        raise ValueError(f"{len(rest)} rows are too few to learn from and still hold some back")
    return [
        Column(name or f"column {at + 1}", {n: rows[n][at] for n in rest})
        for at, name in enumerate(names)
        if any(rows[n][at] for n in rest)
    ]


def make_plain(columns: list[Column]) -> None:
    """Write the numbers as Python does. One table has one decimal mark."""
    cells = [
        (each, row, unspaced(cell)) for each in columns for row, cell in each.cells.items()
    ]
    commas = [(column, row, cell) for column, row, cell in cells if "," in cell]
    has_points = any("." in cell for *_, cell in cells)
    may_be_thousands = all(THOUSANDS.fullmatch(cell) for *_, cell in commas)
    if commas and has_points != may_be_thousands:
        column, row, _ = next((x for x in commas if not THOUSANDS.fullmatch(x[2])), commas[0])
        raise column.fault(row, "a comma may mark decimals or thousands here; use only points")
    for column, row, cell in cells:
        plain = cell.replace(",", "" if may_be_thousands else ".")
        if not NUMBER.fullmatch(plain) or math.isinf(float(plain)):
            raise column.fault(row, "write a plain number there, such as 1234.5")
        column.cells[row] = plain


def read_table(
    path: str | Path, label: str | None = None
) -> tuple[NDArray[np.str_], NDArray[np.str_]]:
    """The heading and the rows, as text: first the inputs, all numbers, and last the class.

    The class is in the column called ``label``, or else the last. Inputs that are words become
    one-hot columns. A column that only numbers or names the rows is left out, with a note.
    """
    columns = columns_of(rows_of(path))
    called = {column.name.casefold(): column for column in columns}
    if label is not None and tidy(label).casefold() not in called:
        names = ", ".join(column.name for column in columns)
        raise ValueError(f"no column is called “{label}”; they are {names}")
    classes = columns[-1] if label is None else called[tidy(label).casefold()]
    classes.refuse_gaps(GAPS - {"-"})  # which may be the opposite of +
    if classes.has_too_many_kinds() or len(classes.kinds()) < 2:
        raise ValueError(
            f"column “{classes.name}” has {len(set(classes.cells.values()))} different values "
            f"in {len(classes.cells)} rows, so it cannot hold the classes. Name the column "
            'that does, as in read_table(path, label="species")'
        )

    inputs: list[Column] = []
    for column in (each for each in columns if each is not classes):
        is_numeric = column.is_numeric()
        if column.counts_rows() or (not is_numeric and column.has_too_many_kinds()):
            print(f"Left out “{column.name}”, which only tells the rows apart.")
            continue
        column.refuse_gaps(GAPS if is_numeric else {"", "#n/a"})
        inputs += [column] if is_numeric else column.one_hot()
        if len(inputs) * len(column.cells) > MOST_CELLS:
            raise ValueError(
                f"with a column for each word, there are over {MOST_CELLS:,} cells"
            )
    if not inputs:
        raise ValueError(f"there is no column to learn from, besides “{classes.name}”")
    make_plain(inputs)
    table = np.array([[each.name, *each.cells.values()] for each in [*inputs, classes]]).T
    return table[0], table[1:]
