"""Where a run's output goes, and how much of it the page will take."""

import io
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

MOST_CHARACTERS = 20_000
MOST_PICTURES = 100


class Screen(io.TextIOBase):
    """Stands in for standard output, and passes on the reports of python/protocol.ts."""

    def connect(self, send: Callable[[str], object]) -> None:
        """Begin a run's output."""
        self.send = self.send_unmuted = send
        self.characters = self.pictures = 0
        self.doing = ""

    def report(self, kind: str, **fields: Any) -> None:
        self.send(json.dumps({"kind": kind, **fields}, allow_nan=False))

    def status(self, doing: str) -> None:
        self.report("status", text=doing)
        self.doing = doing

    def progress(self, share: float) -> None:
        """Show how far a long job has come, even in a cell whose output is muted."""
        self.send_unmuted(json.dumps({"kind": "status", "text": self.doing, "progress": share}))

    @contextmanager
    def muted(self) -> Iterator[None]:
        before = self.send, self.characters, self.pictures
        self.send = lambda report: None
        try:
            yield
        finally:
            self.send, self.characters, self.pictures = before

    def write(self, text: str) -> int:
        room = MOST_CHARACTERS - self.characters
        self.characters += len(text)
        if text and room > 0:
            self.report("text", text=text[:room])
        if 0 <= room < len(text):
            self.cut_off(f"{MOST_CHARACTERS:,} characters")
        return len(text)

    def close(self) -> None:
        """Stay open, for the next run."""

    def draw(self, kind: str, **fields: Any) -> None:
        self.pictures += 1
        if self.pictures <= MOST_PICTURES:
            self.report(kind, **fields)
        elif self.pictures == MOST_PICTURES + 1:
            self.cut_off(f"{MOST_PICTURES} pictures")

    def cut_off(self, amount: str) -> None:
        advice = "If the code never finishes, press Stop."
        self.report("notice", text=f"The output is cut off after {amount}. {advice}")


screen = Screen()


def shortened(text: str) -> str:
    return text if len(text) <= MOST_CHARACTERS else f"{text[:MOST_CHARACTERS]}\n(cut off)"
