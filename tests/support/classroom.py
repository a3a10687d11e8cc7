"""Set and mark homework as a teacher does, and write hand-ins without a browser."""

import csv
import json
import os
import subprocess
import sys

from book.homework.hand_ins import FORMAT
from book.homework.sheet import read_sheet
from tests.support.hosting import ROOT

OWN = ROOT / "docs/sheets/mine.md"


def write_sheet(folder, exercises, title="Week 2", seed="quince harbour 5183", **more):
    settings = {"title": title, "seed": seed, "exercises": exercises, **more}
    lines = [
        f"{key} = {json.dumps(value).replace(': ', ' = ')}" for key, value in settings.items()
    ]
    (folder / "sheet.toml").write_text("\n".join(lines))
    return read_sheet(folder / "sheet.toml")


def command(name, sheet, *places, succeeds=True):
    """What `nox -s NAME` runs once the book is built. Returns all that it printed."""
    paths = os.pathsep.join(str(ROOT / each) for each in [".", "docs/_ext", "docs/_runtime"])
    done = subprocess.run(
        [sys.executable, "-m", "book.homework", name, sheet.file, *places],
        cwd=sheet.file.parent,
        env={**os.environ, "PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (done.returncode == 0) == succeeds, done.stdout
    assert "Traceback" not in done.stdout, done.stdout
    return done.stdout


def hand_in(sheet, student, texts=(), **changes):
    entries = {name: {"text": text} for name, text in dict(texts).items()}
    heading = {"format": FORMAT, "version": 1, "sheet": sheet.id, "title": sheet.title}
    return json.dumps({**heading, "student": student, "entries": entries, **changes}).encode()


def rows_of(table):
    with table.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))
