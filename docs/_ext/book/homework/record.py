"""The marking record: one SQLite file, to which each run only adds.

reference/homework.md describes its tables. Each method that writes is one transaction, so
an interruption loses at most the piece of code that was running.
"""

import dataclasses
import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

from book_runtime.marker import Verdict

from .hand_ins import HandIn, hand_in_from
from .identity import Edition
from .sheet import Refused
from .unpacking import Unmarked

# What each version adds to the one before.
SCHEMAS = [
    """
CREATE TABLE editions (edition TEXT);
CREATE TABLE files (
    id INTEGER PRIMARY KEY, path TEXT, digest TEXT, content BLOB, reason TEXT,
    UNIQUE (path, digest)
);
CREATE TABLE verdicts (digest TEXT PRIMARY KEY, verdict TEXT);
CREATE TABLE decisions (file INTEGER, heading TEXT, value TEXT, text TEXT, automatic REAL);
CREATE TABLE tables_written (rows TEXT);
CREATE TABLE tables_read (content BLOB UNIQUE);
""",
    """
CREATE TABLE edits (edit TEXT UNIQUE, decisions INTEGER);
CREATE TABLE gradebooks (content BLOB, heading TEXT);
""",
]
VERSION = len(SCHEMAS)


@dataclass(frozen=True)
class Decision:
    """What a person typed in one cell. An empty value withdraws what they typed before."""

    file: int  # the hand-in that its row was for
    heading: str
    value: str
    text: str  # a digest of the student's work on that exercise
    automatic: float  # what the marker gave it then


@dataclass(frozen=True)
class Row:
    """A row of the table, as it was written."""

    file: int | None  # None if the teacher's table had it, but there is no hand-in for it
    cells: dict[str, str]
    notes: list[str]  # the marker's own, among those in the cell


@dataclass(frozen=True)
class News:
    """What the teacher has brought to one run, besides hand-ins."""

    decisions: list[Decision]
    edits: list[tuple[dict[str, Any], int]]
    gradebook: tuple[bytes, str] | None


def digest_of(*things: Any) -> str:
    return hashlib.sha256(json.dumps(things).encode()).hexdigest()


def as_json(thing: Any) -> str:
    return json.dumps(thing, default=dataclasses.asdict)


class Record:
    def __init__(self, file: Path | str) -> None:
        self.base = sqlite3.connect(file, timeout=0.5, check_same_thread=False)
        self.lock = Lock()
        try:  # the lock is then held until the end, so that two runs cannot mingle
            self.base.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            (version,) = self.column("PRAGMA user_version")
            if version > VERSION:
                raise Refused(f"{file} is from a newer edition of the book.")
            if added := "".join(SCHEMAS[version:]):
                self.base.executescript(f"BEGIN; {added} PRAGMA user_version={VERSION}; COMMIT")
        except BaseException as error:
            self.close()
            if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
                raise Refused(f"another marking is using {file}. Let it end first.") from None
            raise

    def close(self) -> None:
        self.base.close()

    def column(self, query: str, *values: Any) -> list[Any]:
        return [value for (value,) in self.base.execute(query, values)]

    def editions(self) -> list[Edition]:
        """The latest first."""
        found = self.column("SELECT edition FROM editions ORDER BY rowid DESC")
        return [Edition(**json.loads(each)) for each in found]

    def receive(
        self, edition: Edition, hand_ins: list[HandIn], unmarked: list[Unmarked]
    ) -> None:
        rows: list[tuple[str, str, bytes | None, str | None]] = [
            (x.file, hashlib.sha256(x.content).hexdigest(), x.content, None) for x in hand_ins
        ]
        rows += [(each.file, digest_of(each.reason), None, each.reason) for each in unmarked]
        with self.base:
            if self.editions()[:1] != [edition]:
                self.base.execute("INSERT INTO editions VALUES (?)", [as_json(edition)])
            self.base.executemany("INSERT OR IGNORE INTO files VALUES (NULL, ?, ?, ?, ?)", rows)

    def hand_ins(self) -> dict[int, HandIn]:
        """By their numbers, which are in the order of arrival."""
        query = "SELECT id, path, content FROM files WHERE reason IS NULL ORDER BY id"
        return {
            id: hand_in_from(path, content) for id, path, content in self.base.execute(query)
        }

    def unmarked(self) -> dict[int, Unmarked]:
        query = "SELECT id, path, reason FROM files WHERE reason IS NOT NULL ORDER BY id"
        return {id: Unmarked(path, reason) for id, path, reason in self.base.execute(query)}

    def verdict(self, digest: str) -> Verdict | None:
        found = self.column("SELECT verdict FROM verdicts WHERE digest = ?", digest)
        return Verdict(**json.loads(found[0])) if found else None

    def add_verdict(self, digest: str, verdict: Verdict) -> None:
        with self.lock, self.base:
            self.base.execute(
                "INSERT OR IGNORE INTO verdicts VALUES (?, ?)", [digest, as_json(verdict)]
            )

    def decisions(self) -> list[Decision]:
        return [
            Decision(*x) for x in self.base.execute("SELECT * FROM decisions ORDER BY rowid")
        ]

    def edits(self) -> list[tuple[dict[str, Any], int]]:
        """From the desk, each with the count of the decisions when it came."""
        found = self.base.execute("SELECT * FROM edits ORDER BY rowid")
        return [(json.loads(edit), count) for edit, count in found]

    def gradebook(self) -> tuple[bytes, str] | None:
        """The latest download, and the heading of the column for the marks."""
        found = self.base.execute("SELECT * FROM gradebooks ORDER BY rowid DESC").fetchone()
        return (found[0], found[1]) if found else None

    def tables(self) -> list[list[Row]]:
        found = self.column("SELECT rows FROM tables_written ORDER BY rowid")
        return [[Row(**row) for row in json.loads(table)] for table in found]

    @contextmanager
    def replacing(self, read: bytes, news: News, rows: list[Row]) -> Iterator[None]:
        """Keep the table that is about to be replaced, all that is new, and the next table."""
        last = self.column("SELECT rows FROM tables_written ORDER BY rowid DESC LIMIT 1")
        counts = {x: self.column(f"SELECT count(*) FROM {x}") for x in ("decisions", "edits")}
        with self.base:
            self.base.execute("INSERT OR IGNORE INTO tables_read VALUES (?)", [read])
            values = map(dataclasses.astuple, news.decisions)
            self.base.executemany("INSERT INTO decisions VALUES (?, ?, ?, ?, ?)", values)
            edits = [(json.dumps(edit, sort_keys=True), count) for edit, count in news.edits]
            self.base.executemany("INSERT OR IGNORE INTO edits VALUES (?, ?)", edits)
            if news.gradebook and news.gradebook != self.gradebook():
                self.base.execute("INSERT INTO gradebooks VALUES (?, ?)", news.gradebook)
            if last != [table := as_json(rows)]:
                self.base.execute("INSERT INTO tables_written VALUES (?)", [table])
        try:
            yield
        except Refused, OSError:  # they are still in their files, and may yet be changed there
            with self.base:
                for name, count in counts.items():
                    self.base.execute(f"DELETE FROM {name} WHERE rowid > ?", count)
            raise
