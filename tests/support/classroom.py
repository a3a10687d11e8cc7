"""Set and mark homework as a teacher does, and write hand-ins without a browser."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from zipfile import ZIP_DEFLATED, ZipFile

from book.homework.hand_ins import FORMAT
from book.homework.sandbox import Run
from book.homework.sheet import read_sheet
from book_runtime.jobs import perform
from tests.support.hosting import ROOT

OWN = ROOT / "docs/sheets/mine.md"


def write_sheet(folder, exercises, title="Week 2", seed="quince harbour 5183", **more):
    settings = {"title": title, "seed": seed, "exercises": exercises, **more}
    lines = [
        f"{key} = {json.dumps(value).replace(': ', ' = ')}" for key, value in settings.items()
    ]
    (folder / "sheet.toml").write_text("\n".join(lines))
    return read_sheet(folder / "sheet.toml")


def started(name, sheet, *places):
    """What `nox -s NAME` runs once the book is built."""
    paths = os.pathsep.join(str(ROOT / each) for each in [".", "docs/_ext", "docs/_runtime"])
    return subprocess.Popen(
        [sys.executable, "-m", "book.homework", name, sheet.file, *places],
        cwd=sheet.file.parent,
        env={**os.environ, "PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def command(name, sheet, *places, succeeds=True):
    """Returns all that it printed."""
    with started(name, sheet, *places) as process:
        printed = process.stdout.read()
    assert (process.returncode == 0) == succeeds, printed
    assert "Traceback" not in printed, printed
    return printed


def zipped(files):
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


class ThisPython:
    """Stands in for the browser. The code that it runs is the tests' own."""

    is_spent = has_own_sandbox = True

    def run(self, request, seconds=None):
        reports = []
        perform(json.dumps(request), lambda report: reports.append(json.loads(report)))
        return Run(reports[-1]["outcome"], reports)


def hand_in(sheet, student, texts=(), **changes):
    entries = {name: {"text": text} for name, text in dict(texts).items()}
    heading = {"format": FORMAT, "version": 1, "sheet": sheet.id, "title": sheet.first_title}
    return json.dumps({**heading, "student": student, "entries": entries, **changes}).encode()


def rows_of(table):
    with table.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def save_rows(table, rows, delimiter=",", encoding="utf-8-sig"):
    """As a spreadsheet would: it drops leading zeros, and whatever its encoding lacks."""

    def saved(cell):
        if not re.fullmatch(r"\d+(\.\d+)?", cell):
            return cell
        return f"{float(cell):G}".replace(".", "," if delimiter == ";" else ".")

    headings = [*dict.fromkeys(heading for row in rows for heading in row)]
    with table.open("w", encoding=encoding, errors="replace", newline="") as file:
        lines = ([saved(row.get(heading, "")) for heading in headings] for row in rows)
        csv.writer(file, delimiter=delimiter).writerows([headings, *lines])
