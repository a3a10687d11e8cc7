"""The table of marks, as Excel wants it."""

import csv
import io
import re
from itertools import count
from pathlib import Path

from .marks import Marked
from .problems import Problem

MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# Excel would run these as formulas, or show them as another number, a date or a truth value.
NOT_TEXT = re.compile(
    rf"[=+\-@＝＋－＠#].*|true|false|[\d\s.,:/%$€£()e+-]*\d[\d\s.,:/%()ap+-]*m?"
    rf"|(?=.*\d)[\d\s.,/-]*({MONTH})[a-z]*[\d\s.,/-]*",
    re.IGNORECASE,
)
SHOWN_AS_TYPED = re.compile(r"[1-9][0-9]{0,10}")


def as_text(typed: str) -> str:
    # Where Excel parts columns at semicolons, a formula could begin after one.
    text = re.sub(r';(?=[\s"]*[=+\-@])', ";'", typed)
    return (
        f"'{text}" if NOT_TEXT.fullmatch(text) and not SHOWN_AS_TYPED.fullmatch(text) else text
    )


def table_of(problems: list[Problem], pages: list[tuple[Marked, str]]) -> bytes:
    writer = csv.writer(table := io.StringIO())
    labels = [problem.label for problem in problems]
    writer.writerow(
        ["student", *labels, "total", "out of", "to read", "notes", "file", "feedback"]
    )
    for marked, page in pages:
        marks = ["" if x.is_only_to_read else f"{x.worth('right'):g}" for x in marked.attempts]
        sums = marked.worth("right"), sum(x.points for x in problems), marked.worth("to read")
        texts = "; ".join(marked.notes), marked.hand_in.file, page
        student = as_text(marked.hand_in.student)
        writer.writerow([student, *marks, *(f"{x:g}" for x in sums), *map(as_text, texts)])
    return table.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def write_table(file: Path, table: bytes) -> Path | None:
    """An earlier table may hold marks typed by hand, so it is kept. Return where."""
    kept = None
    if file.exists() and file.read_bytes() != table:
        names = (file.with_stem(f"{file.stem}-earlier-{number}") for number in count(1))
        kept = file.rename(next(name for name in names if not name.exists()))
    file.write_bytes(table)
    return kept
