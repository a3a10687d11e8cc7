"""Find the files in what the teacher was given: a file, a folder, or zips within zips."""

import io
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO
from unicodedata import category, normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from .sheet import Refused

LARGEST_MB, MOST_MB = 5, 300  # of one file, and of all that is unpacked
MOST_FILES, DEEPEST = 10_000, 4
# What an operating system leaves in a folder by itself.
LITTER = re.compile(r"(^|/)(__MACOSX/.*|\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$")
UNSEEN = ("Cc", "Cf", "Cs")  # as in sheet/student.ts, so dropping them changes no numbers
JOINERS = "\u200c\u200d"  # which some scripts need
DAMAGE = (BadZipFile, OSError, EOFError, RuntimeError, ValueError, zlib.error)
TOO_MUCH = "a zip that unpacks to far too much for its size"
START = 64  # bytes, which are enough to tell that a file is no JSON


@dataclass(frozen=True)
class Received:
    file: str
    content: bytes


@dataclass(frozen=True)
class Unmarked:
    file: str
    reason: str


@dataclass
class Allowance:
    """What a zip, or the whole delivery, may still unpack to."""

    files: int
    size: int


class Overdrawn(Exception):
    """Its one argument is the allowance."""


def printable(text: str) -> str:
    """One line, without the characters that would steer a terminal or turn text round."""
    words = " ".join(text.split())
    return "".join(each for each in words if category(each) not in UNSEEN or each in JOINERS)


def spend(allowances: list[Allowance], files: int, size: int) -> None:
    for allowance in reversed(allowances):
        allowance.files -= files
        allowance.size -= size
        if min(allowance.files, allowance.size) < 0:
            raise Overdrawn(allowance)


def from_zip(
    stream: IO[bytes], size: int, name: str, prefix: str, outer: list[Allowance]
) -> list[Received | Unmarked]:
    # No honest zip has a file for every 30 of its bytes, or shrinks its contents 200-fold.
    own = Allowance(200 + size // 30, 10**7 + 200 * size)
    if len(outer) > 1:  # one student's zip must leave enough of the class's for the others
        own = Allowance(
            min(own.files, outer[-1].files // 2), min(own.size, outer[-1].size // 2)
        )
    allowances, too_much = [*outer, own], Unmarked(name, TOO_MUCH)
    found: list[Received | Unmarked] = []
    try:
        with ZipFile(stream) as archive:
            members = [each for each in archive.infolist() if not each.is_dir()]
            spend(allowances, len(members), 0)
            for each in sorted(members, key=lambda each: each.filename):
                path = prefix + each.filename.replace("\\", "/")
                # zipfile unpacks the other methods with no bound on memory.
                if each.compress_type in (ZIP_STORED, ZIP_DEFLATED):
                    found += from_file(
                        path, each.file_size, partial(archive.open, each), allowances
                    )
                else:
                    found.append(Unmarked(printable(path), "packed by an unusual method"))
    except Overdrawn as overdrawn:
        if overdrawn.args[0] is not own:
            raise
        return [too_much]
    if 2 * sum(getattr(each, "reason", "") == TOO_MUCH for each in found) > len(found):
        return [too_much]
    return found or [Unmarked(name, "empty")]


def from_file(
    path: str, size: int, opener: Callable[[], IO[bytes]], allowances: list[Allowance]
) -> list[Received | Unmarked]:
    name = normalize("NFC", printable(path))
    if LITTER.search(name):
        return []
    try:
        with opener() as stream:
            if not name.lower().endswith(".zip"):
                if b"{" not in (start := stream.read(START)) and start.strip():
                    return [Received(name, start)]
                if size > LARGEST_MB * 10**6:
                    return [Unmarked(name, f"larger than {LARGEST_MB} MB")]
                spend(allowances, 0, size)
                return [Received(name, start + stream.read(size))]
            if len(allowances) > DEEPEST:
                return [Unmarked(name, f"a zip within {DEEPEST} others")]
            if len(allowances) == 1:  # it is on disk, where it can stay
                return from_zip(stream, size, name, f"{name}/", allowances)
            spend(allowances, 0, size)
            return from_zip(io.BytesIO(stream.read(size)), size, name, f"{name}/", allowances)
    except DAMAGE as error:
        return [Unmarked(name, printable(f"cannot be read ({error})")[:200])]


def from_disk(paths: dict[str, Path], whole: Allowance) -> Iterator[Received | Unmarked]:
    spend([whole], len(paths), 0)
    for name, path in sorted(paths.items()):
        if path.is_file():
            yield from from_file(name, path.stat().st_size, partial(io.FileIO, path), [whole])
        else:  # a pipe would be waited for
            yield Unmarked(printable(name), "not an ordinary file")


def unpack(source: Path, is_ours: Callable[[Path], bool]) -> list[Received | Unmarked]:
    """``is_ours`` tells the marker's own files, should they lie in the same folder."""
    whole = Allowance(MOST_FILES, MOST_MB * 10**6)
    try:
        if source.is_dir():
            paths = [x for x in source.rglob("*") if not (x.is_dir() or is_ours(x))]
            return [*from_disk({x.relative_to(source).as_posix(): x for x in paths}, whole)]
        if not source.exists():
            raise Refused(f"there is no folder or zip at {source}.")
        if source.suffix.lower() != ".zip":
            return [*from_disk({source.name: source}, whole)]
        with source.open("rb") as stream:
            return from_zip(stream, source.stat().st_size, source.name, "", [whole])
    except BadZipFile:
        raise Refused(f"{source} is damaged, or is no zip. Download it again.") from None
    except Overdrawn:
        limits = f"{MOST_FILES:,} files or {MOST_MB} MB"
        raise Refused(f"{source} unpacks to more than {limits}. Mark it in parts.") from None
