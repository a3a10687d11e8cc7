"""What was decided at the marking desk. ``_web/desk/ledger.ts`` says what that comes to."""

import dataclasses
import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..assets.bundle import run_tool
from .hand_ins import DECISIONS, HandIn
from .marks import Attempt, Marked
from .people import Person
from .record import Decision, digest_of
from .sheet import Refused, Sheet
from .table import figures

VERSION, LARGEST_MB = 1, 50

type Edit = dict[str, Any]


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e15


def is_edit(edit: Any) -> bool:
    match edit:
        case {"key": str(key), "author": str(), "marker": str(), "seen": dict(seen)} if all(
            map(is_number, [edit.get("count"), *seen.values()])
        ):
            pass
        case _:
            return False
    match key.split("/"), edit.get("value", ...):
        case _, None:
            return True
        case ["remark", _, _], {"text": str(), "deduction": deduction}:
            return is_number(deduction)
        case ["work", _, _, _], {"remarks": list(keys), "note": str(), "mark": mark}:
            is_mark = mark is None or (is_number(mark) and mark >= 0)
            return is_mark and all(isinstance(x, str) for x in keys)
    return False


def read_decisions(file: Path, sheet: Sheet) -> list[Edit]:
    if file.stat().st_size > LARGEST_MB * 10**6:
        raise Refused(f"{file} is larger than {LARGEST_MB} MB.")
    try:
        data = json.loads(file.read_bytes())
    except ValueError, RecursionError:
        data = None
    match data:
        case {"format": format, "version": int(version), "sheet": id} if format == DECISIONS:
            if version > VERSION:
                raise Refused(f"{file} is from a newer edition of the book.")
            if id != sheet.id:
                raise Refused(f"{file} has the decisions on another sheet.")
            if isinstance(edits := data.get("edits"), list) and all(map(is_edit, edits)):
                return edits
    raise Refused(f"{file} is damaged, or was not saved at the marking desk.")


def key_of(hand_in: HandIn, attempt: Attempt) -> str:
    """It names the file by its path and its work, so that it holds in any record."""
    file = digest_of(hand_in.file, hand_in.student, hand_in.texts)[:16]
    return f"work/{file}/{attempt.problem.label}/{attempt.text[:16]}"


@dataclass
class Place:
    """One person's one text for one exercise, in however many files it came."""

    number: int
    attempt: Attempt
    keys: list[str]

    @property
    def facts(self) -> dict[str, Any]:
        """``Place`` in ledger.ts."""
        points, attempt = self.attempt.problem.points, self.attempt
        full = round(attempt.worth("right") + attempt.worth("to read"), 2)
        return {"keys": self.keys, "points": points, "full": min(full, points)}


@dataclass
class Ledger:
    edits: list[Edit]
    places: dict[tuple[int, str, str], Place]  # by a file's number, the label and the text

    @classmethod
    def of(
        cls,
        people: list[Person],
        marks: dict[int, Marked],
        received: list[tuple[Edit, int]],
        typed: list[Decision],
    ) -> Ledger:
        """Each edit comes with the count of the table's decisions at the time that it came."""
        places = {}
        for person in people:
            own: dict[tuple[str, str], Place] = {}
            for n in reversed(person.files):
                for attempt in marks[n].attempts:
                    about = attempt.problem.label, attempt.text
                    places[n, *about] = place = own.setdefault(about, Place(n, attempt, []))
                    place.keys.append(key_of(marks[n].hand_in, attempt))
        by_key = defaultdict(list)
        for edit, since in received:
            by_key[edit["key"]].append((since, edit))
        # A mark typed in the table is an edit too, by someone who saw all that had come before.
        for count, decision in enumerate(typed, 1):
            if found := places.get((decision.file, decision.heading, decision.text)):
                before = [x for key in found.keys for x in by_key[key] if x[0] < count]
                before.sort(key=lambda x: (x[0], x[1]["count"]))
                edit = typed_edit(found.keys[0], count, decision, [x for _, x in before])
                by_key[found.keys[0]].append((count, edit))
        return cls([edit for each in by_key.values() for _, edit in each], places)

    def standings(self) -> list[tuple[Place, dict[str, Any]]]:
        """For each place that the desk has had a say in: its ``Standing`` in ledger.ts."""
        touched = {x["key"] for x in self.edits if not x["author"].startswith("table ")}
        places = [*{id(x): x for x in self.places.values() if touched & {*x.keys}}.values()]
        request = {"edits": self.edits, "places": [x.facts for x in places]}
        found = json.loads(run_tool("standings", request)) if places else []
        return [*zip(places, found, strict=True)]

    def strangers(self) -> int:
        """How many pieces of work were decided on, but are not in this record."""
        known = {key for place in self.places.values() for key in place.keys}
        return len({x["key"] for x in self.edits if x["key"].startswith("work/")} - known)


def typed_edit(key: str, count: int, decision: Decision, before: list[Edit]) -> Edit:
    words = (before and before[-1]["value"]) or {"remarks": [], "note": ""}
    seen = {x["author"]: x["count"] for x in sorted(before, key=lambda x: x["count"])}
    return {
        "key": key,
        "author": f"table {digest_of(count, dataclasses.astuple(decision))[:8]}",
        "marker": "the table",
        "count": count,
        "seen": seen,
        "value": words | {"mark": float(decision.value)} if decision.value else None,
    }


def as_decision(place: Place, standing: dict[str, Any]) -> Decision:
    attempt = place.attempt
    mark = figures(standing["mark"])
    return Decision(
        place.number, attempt.problem.label, mark, attempt.text, attempt.worth("right")
    )


def with_words(marked: Marked, standings: dict[tuple[str, str], dict[str, Any]]) -> Marked:
    """Add the desk's comments, and hold back any mark on which the markers differ."""
    attempts, notes = [], [*marked.notes]
    for attempt in marked.attempts:
        if standing := standings.get((attempt.problem.label, attempt.text)):
            comment = "\n".join(filter(None, [attempt.comment, *standing["comments"]]))
            attempt = dataclasses.replace(attempt, comment=comment)
            if standing["dispute"]:
                notes.append(f"{attempt.problem.label}: {standing['dispute']}")
                attempt = dataclasses.replace(attempt, is_to_reread=True)
        attempts.append(attempt)
    return dataclasses.replace(marked, attempts=attempts, notes=notes)
