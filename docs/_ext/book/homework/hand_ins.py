"""Read one hand-in. ``_web/sheet/hand-in.ts`` writes it."""

import json
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from .accounts import RECEIPTS
from .sheet import Refused
from .unpacking import Received, Unmarked, printable

FORMAT, VERSION = "teaching-a-reader-hand-in", 1
DECISIONS = "teaching-a-reader-decisions"
LONGEST_NAME = 100
KINDS = {
    "a PDF": ".pdf",
    "an archive that is not a zip": ".gz .tgz .tar .bz2 .xz .7z .rar",
    "a word processor's document": ".doc .docx .odt .pages .rtf",
    "a picture": ".png .jpg .jpeg .heic",
    "a web page": ".html .htm",
    "a notebook": ".ipynb",
    "a Python program": ".py",
}


@dataclass(frozen=True, eq=False)
class HandIn:
    file: str
    content: bytes
    student: str
    sheet: str
    title: str  # with which that sheet was first published
    texts: dict[str, str]  # by the names of the storage format
    seals: dict[str, Any]  # which numbers each answer says that it was typed for
    time: str  # by the student's own clock


def what_else(file: str) -> Refused:
    suffix = PurePosixPath(file).suffix.lower()
    kinds = [kind for kind, suffixes in KINDS.items() if suffix in suffixes.split()]
    return Refused(f"{kinds[0]}, not a hand-in" if kinds else "damaged, or not a hand-in")


def hand_in_from(file: str, content: bytes) -> HandIn:
    try:
        data = json.loads(content)
    except ValueError, RecursionError:
        raise what_else(file) if content else Refused("empty") from None
    match data:
        case {"format": "teaching-a-reader"}:
            raise Refused("an export from the book, not a hand-in from the sheet")
        case {"format": format} if format == DECISIONS:
            raise Refused("a marker's decisions, which are taken only with --decisions")
        case {"format": format, "version": int(version)} if (
            format == FORMAT and version > VERSION
        ):
            raise Refused("from a newer edition of the book")
        case {
            "format": format, "sheet": str(id), "student": str(name), "entries": dict(entries)
        } if format == FORMAT and data.get("version") == VERSION:  # fmt: skip
            student = printable(name[: 10 * LONGEST_NAME])
        case _:
            raise what_else(file)
    if not 0 < len(student) <= LONGEST_NAME:
        raise Refused(f"damaged: it needs a name of 1 to {LONGEST_NAME} characters")
    if not all(
        isinstance(x, dict) and isinstance(x.get("text"), str) for x in entries.values()
    ):
        raise Refused(f"{student}'s hand-in, but damaged")
    texts = {name: entry["text"] for name, entry in entries.items()}
    seals = {name: entries[name].get("seal") for name in texts}
    time = printable(str(data.get("time", ""))[:30])
    return HandIn(file, content, student, id, str(data.get("title")), texts, seals, time)


def read_hand_ins(files: list[Received | Unmarked]) -> tuple[list[HandIn], list[Unmarked]]:
    hand_ins, unmarked = [], [each for each in files if isinstance(each, Unmarked)]
    for each in (each for each in files if isinstance(each, Received)):
        try:
            hand_ins.append(hand_in_from(each.file, each.content))
        except Refused as refusal:
            if not RECEIPTS.search(each.file):
                unmarked.append(Unmarked(each.file, str(refusal)))
    return hand_ins, unmarked


def for_another_sheet(hand_in: HandIn, own_title: str) -> Unmarked:
    title = printable(hand_in.title[:80])
    why = "made with another seed" if title == own_title else f"“{title}”"
    return Unmarked(hand_in.file, f"{hand_in.student}'s hand-in for another sheet, {why}")
