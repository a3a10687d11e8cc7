"""The teacher's TOML file."""

import difflib
import hashlib
import json
import math
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unicodedata import normalize

MOST_EXERCISES = 100
KEYS = {
    "title": (str, 'text in quotes, such as title = "Week 2"'),
    "seed": (str | int, 'a secret of your own, such as seed = "plum trellis 4817"'),
    "exercises": (list, 'a list of labels, such as exercises = ["two-drops", "write-loss"]'),
    "points": (dict, "a table, such as points = { write-loss = 3 }"),
    "hints": (bool, "true or false, without quotes"),
    "note": (str, 'text in quotes, such as note = "Due on Friday at noon."'),
    "own": (str, 'the name of a MyST file, such as own = "mine.md"'),
    "files": (list, 'a list of names, such as files = ["heights.csv"]'),
    "seconds": (int | float, "a number, such as seconds = 30"),
}
NEEDED = ["title", "seed", "exercises"]


class Refused(Exception):
    """Something for the teacher to mend, in the teacher's words."""


@dataclass(frozen=True)
class Sheet:
    file: Path
    title: str
    first_title: str  # under which it was published; see identity.py
    seed: str
    points: dict[str, float]  # by label, in the sheet's order
    hints: bool
    note: str
    own: Path | None
    seconds: float
    files: tuple[Path, ...] = ()

    @property
    def secret(self) -> str:
        """Two sheets are apart even if they share a seed, or a title."""
        return json.dumps([normalize("NFC", self.seed), normalize("NFC", self.first_title)])

    @property
    def id(self) -> str:
        """Names the sheet's storage and its hand-ins."""
        return self.digest("")

    def digest(self, text: str) -> str:
        """Stands for a text in what is published, and gives none of it away."""
        return hashlib.sha256((self.secret + text).encode()).hexdigest()[:16]

    def option(self, label: str, key: str) -> str:
        """A choice's key might be a word such as "right", and its place might change."""
        return self.digest(f"{label}/{key}")


def suggestion(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, list(known), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""


def tidied(table: dict[str, Any]) -> dict[str, Any]:
    tidy = {key.strip().lower(): value for key, value in table.items()}
    if len(tidy) < len(table):
        raise Refused("a name is given twice, in different letter cases.")
    return tidy


def is_amount(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value < math.inf


def points_of(labels: list[Any], points: dict[str, Any]) -> dict[str, float]:
    if not 0 < len(labels) <= MOST_EXERCISES or not all(isinstance(x, str) for x in labels):
        raise Refused(f"exercises must be from 1 to {MOST_EXERCISES} labels, each in quotes.")
    labels, points = [label.strip().lower() for label in labels], tidied(points)
    if twice := [label for label in labels if labels.count(label) > 1]:
        raise Refused(f"{twice[0]!r} is in the exercises twice.")
    for label, value in points.items():
        if label not in labels:
            advice = " Put it above [points]." if label in KEYS else suggestion(label, labels)
            raise Refused(f"points names {label!r}, which is not in the exercises.{advice}")
        if not is_amount(value):
            raise Refused(f"the points of {label!r} must be a number such as 2 or 1.5.")
    return {label: points.get(label, 1) for label in labels}


def sheet_from(file: Path, table: dict[str, Any]) -> Sheet:
    for key, value in table.items():
        if key not in KEYS:
            raise Refused(f"there is no setting {key!r}.{suggestion(key, KEYS)}")
        kind: Any = KEYS[key][0]
        if not isinstance(value, kind):
            raise Refused(f"{key} must be {KEYS[key][1]}.")
    for key in NEEDED:
        if not str(table.get(key, "")).strip():
            raise Refused(f"{key} is missing. It is {KEYS[key][1]}.")
    seconds = table.get("seconds", 15)
    if not (is_amount(seconds) and 1 <= seconds <= 600):
        raise Refused("seconds must be from 1 to 600.")
    if not all(isinstance(name, str) and name.strip() for name in table.get("files", [])):
        raise Refused(f"files must be {KEYS['files'][1]}.")

    def beside(name: str) -> Path:
        return file.parent / Path(name.strip()).expanduser()

    return Sheet(
        file,
        title := " ".join(table["title"].split()),
        title,
        str(table["seed"]).strip(),
        points_of(table["exercises"], table.get("points", {})),
        table.get("hints", False),
        table.get("note", ""),
        beside(table["own"]) if "own" in table else None,
        seconds,
        (*map(beside, table.get("files", [])),),
    )


def read_sheet(file: Path) -> Sheet:
    try:
        return sheet_from(file, tidied(tomllib.loads(file.read_text(encoding="utf-8-sig"))))
    except UnicodeDecodeError:
        raise Refused(f"{file}: save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        advice = 'A line is like title = "Week 2", with straight quotes and ordinary spaces.'
        raise Refused(f"{file}: {error}. {advice}") from None
    except Refused as error:
        raise Refused(f"{file}: {error}") from None
