"""Where a run's outputs go, and how they are put there whole."""

import shutil
from contextlib import AbstractContextManager
from os import fsync
from pathlib import Path

from .sheet import Refused

ENDINGS = "record.sqlite feedback feedback.zip report.html gradebook.csv unfinished"


class Places:
    """The table, and what lies beside it."""

    def __init__(self, table: Path) -> None:
        if table.suffix.lower() != ".csv":
            raise Refused(f"the table's name must end in .csv, and {table} does not.")
        self.table = table
        self.record, self.feedback, self.zip, self.report, self.gradebook, self.staging = (
            table.with_name(f"{table.stem}-{end}") for end in ENDINGS.split()
        )

    def holds(self, path: Path) -> bool:
        return any(path.resolve().is_relative_to(x.resolve()) for x in vars(self).values())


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
