"""The table of marks, as it is written."""

import csv
import io
import re

from .marks import Marked
from .record import Row, digest_of
from .sheet import Sheet

# The columns after the exercises'. The key tells which row this was, whatever Excel does to it.
SUMS, TEXTS = ["total", "out of", "to read"], ["notes", "file", "feedback", "account", "key"]
FORMULA = r"[\s\"]*[=+\-@＝＋－＠]"


def headings_of(sheet: Sheet) -> list[str]:
    return ["student", *sheet.points, *SUMS, *TEXTS]


def as_text(typed: str) -> str:
    """Where Excel parts columns at semicolons, a formula could begin after one of those too."""
    return re.sub(f"(^|;)(?={FORMULA})", r"\1'", typed)


def as_typed(cell: str) -> str:
    return re.sub(f"(^|;)'(?={FORMULA})", r"\1", cell)


def figures(number: float | None) -> str:
    return "" if number is None else f"{number:.10g}"


def keyed(file: int | None, cells: dict[str, str], notes: list[str], work: object) -> Row:
    """``cells`` has only the teacher's own notes."""
    cells = cells | {"notes": "; ".join(filter(None, [*notes, cells.get("notes")])), "key": ""}
    return Row(file, cells | {"key": "k" + digest_of(cells, work)[:12]}, notes)


def row_of(marked: Marked, page: str) -> Row:
    out_of = sum(attempt.problem.points for attempt in marked.attempts)
    cells = {"student": marked.hand_in.student}
    cells |= {attempt.problem.label: figures(attempt.mark) for attempt in marked.attempts}
    cells |= zip(SUMS, map(figures, [marked.total, out_of, marked.to_read]), strict=True)
    cells |= {"file": marked.hand_in.file, "feedback": page, "account": marked.account}
    work = [attempt.text for attempt in marked.attempts]
    return keyed(marked.number, cells | marked.typed, marked.notes, work)


def table_of(sheet: Sheet, rows: list[Row], own_headings: list[str]) -> bytes:
    """A column that the teacher has added stays, even while it is empty."""
    used = [heading for row in rows for heading, cell in row.cells.items() if cell]
    headings = [*dict.fromkeys([*headings_of(sheet), *own_headings, *used])]
    writer = csv.writer(table := io.StringIO())
    for line in [headings, *([row.cells.get(x, "") for x in headings] for row in rows)]:
        writer.writerow(map(as_text, line))
    return table.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents
