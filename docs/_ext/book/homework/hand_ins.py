"""Read what was handed in: a folder, or a zip. ``_web/sheet/hand-in.ts`` writes each file."""

import io
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any
from unicodedata import category
from zipfile import BadZipFile, ZipFile

from .sheet import Refused, Sheet

FORMAT, VERSION = "teaching-a-reader-hand-in", 1
LARGEST_MB = 5
LONGEST_NAME = 100
MOST_FILES = 10_000
# What an operating system leaves in a folder by itself.
LITTER = re.compile(r"(^|/)(__MACOSX/.*|\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$")
UNSEEN = ("Cc", "Cf", "Cs")  # as in sheet/student.ts, so dropping them changes no numbers
JOINERS = "\u200c\u200d"  # which some scripts need
type Opener = Callable[[], IO[bytes]]


@dataclass(frozen=True)
class HandIn:
    file: str
    student: str
    texts: dict[str, str]  # by the names of the storage format
    seals: dict[str, Any]  # which numbers each answer says that it was typed for
    time: str  # by the student's own clock, so it is only passed on


@dataclass(frozen=True)
class Unmarked:
    file: str
    reason: str


def printable(text: str) -> str:
    """One line, without the characters that would steer a terminal or turn text round."""
    words = " ".join(text.split())
    return "".join(each for each in words if category(each) not in UNSEEN or each in JOINERS)


def hand_in_from(file: str, content: bytes, sheet: Sheet) -> HandIn:
    try:
        data = json.loads(content)
    except ValueError, RecursionError:
        raise Refused("damaged, or not a hand-in" if content else "empty") from None
    match data:
        case {"format": "teaching-a-reader"}:
            raise Refused("an export from the book, not a hand-in from the sheet")
        case {"format": format, "version": int(version)} if (
            format == FORMAT and version > VERSION
        ):
            raise Refused("from a newer edition of the book")
        case {
            "format": format, "sheet": str(id), "student": str(name), "entries": dict(entries)
        } if format == FORMAT and data.get("version") == VERSION:  # fmt: skip
            student = printable(name[: 10 * LONGEST_NAME])
        case _:
            raise Refused("damaged, or not a hand-in")
    if not 0 < len(student) <= LONGEST_NAME:
        raise Refused(f"damaged: it needs a name of 1 to {LONGEST_NAME} characters")
    if id != sheet.id:
        title = printable(str(data.get("title"))[:80])
        why = "made with another seed" if title == sheet.title else f"“{title}”"
        raise Refused(f"{student}'s hand-in for another sheet, {why}")
    if not all(
        isinstance(x, dict) and isinstance(x.get("text"), str) for x in entries.values()
    ):
        raise Refused(f"{student}'s hand-in, but damaged")
    texts = {name: entry["text"] for name, entry in entries.items()}
    seals = {name: entries[name].get("seal") for name in texts}
    return HandIn(file, student, texts, seals, printable(str(data.get("time", ""))[:30]))


def members(archive: ZipFile, prefix: str = "") -> list[tuple[str, Opener]]:
    files = [each for each in archive.infolist() if not each.is_dir()]
    return [(prefix + each.filename, partial(archive.open, each)) for each in files]


def opened(path: Path) -> IO[bytes]:
    if not path.is_file():  # a pipe would be waited for
        raise Refused("not an ordinary file")
    return path.open("rb")


def read_each(
    files: list[tuple[str, Opener]], sheet: Sheet, may_nest: bool = True
) -> Iterator[HandIn | Unmarked]:
    if len(files) > (most := MOST_FILES if may_nest else 20):
        raise Refused(f"{len(files):,} files, where {most:,} is the limit")
    for path, opener in sorted(files, key=lambda file: file[0]):
        if LITTER.search(path):
            continue
        name = printable(path)
        try:
            with opener() as stream:
                content = stream.read(LARGEST_MB * 10**6 + 1)
            if len(content) > LARGEST_MB * 10**6:
                raise Refused(f"larger than {LARGEST_MB} MB")
            if may_nest and name.lower().endswith(".zip"):  # a student has zipped their file
                inner = members(ZipFile(io.BytesIO(content)), f"{name}/")
                yield from [*read_each(inner, sheet, False)] or [Unmarked(name, "empty")]
            else:
                yield hand_in_from(name, content, sheet)
        except Refused as refusal:
            yield Unmarked(name, str(refusal))
        except Exception as error:  # zipfile has a dozen kinds for a damaged member
            yield Unmarked(name, printable(f"cannot be read ({error})")[:200])


def read_hand_ins(source: Path, sheet: Sheet) -> list[HandIn | Unmarked]:
    if source.is_dir():
        paths = [path for path in source.rglob("*") if not path.is_dir()]
        files = [(path.relative_to(source).as_posix(), partial(opened, path)) for path in paths]
        return [*read_each([*files], sheet)]
    if not source.exists():
        raise Refused(f"there is no folder or zip at {source}.")
    if source.suffix.lower() != ".zip":
        return [*read_each([(source.name, partial(opened, source))], sheet)]
    try:
        with ZipFile(source) as archive:
            return [*read_each(members(archive), sheet)]
    except BadZipFile:
        raise Refused(f"{source} is damaged, or is no zip. Download it again.") from None
