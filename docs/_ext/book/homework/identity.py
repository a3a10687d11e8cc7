"""Keep a sheet the same sheet when its title is mended.

Its identity and its numbers come from the seed and the title that it was first published with.
That title is found in whatever is left of an earlier publishing.
"""

import dataclasses
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from .excerpts import fragment
from .hand_ins import HandIn
from .sheet import Sheet


@dataclass(frozen=True)
class Edition:
    """A sheet as it once was. Nothing here is secret."""

    id: str
    first_title: str
    title: str
    labels: list[str]


def edition_of(sheet: Sheet) -> Edition:
    return Edition(sheet.id, sheet.first_title, sheet.title, [*sheet.points])


def memo_of(sheet: Sheet) -> Path:
    return sheet.file.with_suffix(".identity")


def remember(sheet: Sheet) -> None:
    memo_of(sheet).write_text(json.dumps(dataclasses.asdict(edition_of(sheet))) + "\n")


def remembered(sheet: Sheet) -> list[Edition]:
    memo = memo_of(sheet)
    return [Edition(**json.loads(memo.read_bytes()))] if memo.exists() else []


def published_in(out: Path) -> list[Edition]:
    page = fragment(file.read_text() if (file := out / "index.html").exists() else "")
    if not (page.body and page.title and page.body.has_attr("data-sheet")):
        return []
    first = str(page.body.get("data-first-title", page.title.text))
    labels = [str(each["id"]) for each in page.select(".exercise[data-number]")]
    return [Edition(str(page.body["data-sheet"]), first, page.title.text, labels)]


def worked_in(hand_ins: list[HandIn]) -> list[Edition]:
    labels: dict[tuple[str, str], set[str]] = {}
    for each in hand_ins:
        places = {name.split("/")[1] for name in each.texts if "/" in name}
        labels.setdefault((each.sheet, each.title), set()).update(places)
    return [Edition(id, title, title, [*found]) for (id, title), found in labels.items()]


def looks_mended(before: str, now: str) -> bool:
    """From Weak 2 to Week 2 does, but from Week 1 to Week 2 does not."""
    is_like = SequenceMatcher(None, before.casefold(), now.casefold()).ratio() >= 0.6
    return is_like and re.findall(r"\d+", before) == re.findall(r"\d+", now)


def continuing(
    sheet: Sheet, editions: Iterable[Edition], replaces: bool = False
) -> Sheet | None:
    """The sheet as a later edition of the first that it fits.

    If it ``replaces`` that one, in the same folder, then any change of title is a mending.
    """
    for earlier in editions:
        later = dataclasses.replace(sheet, first_title=earlier.first_title)
        has_most = 2 * len(sheet.points.keys() & earlier.labels) > len(earlier.labels)
        is_mended = has_most and (replaces or looks_mended(earlier.title, sheet.title))
        if later.id == earlier.id and (is_mended or sheet.title == earlier.title):
            return later
    return None
