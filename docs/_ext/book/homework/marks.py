"""What marking finds."""

from dataclasses import dataclass, field

from .hand_ins import HandIn
from .problems import Problem, Version


@dataclass(frozen=True)
class Part:
    """An answer box, some code or a proof. An exercise's parts share its points evenly."""

    what: str
    state: str  # "right", "wrong", "unreadable", "blank" or, for a proof, "to read"
    reply: str
    answer: str = ""
    advice: str = ""
    rows: list[tuple[str, str]] = field(default_factory=list)
    note: str = ""  # for the teacher


@dataclass(frozen=True)
class Attempt:
    problem: Problem
    version: Version
    parts: list[Part]

    def worth(self, state: str) -> float:
        count = sum(part.state == state for part in self.parts)
        return round(self.problem.points * count / len(self.parts), 2)

    @property
    def is_only_to_read(self) -> bool:
        return all(part.state == "to read" for part in self.parts)


@dataclass(frozen=True)
class Marked:
    hand_in: HandIn
    attempts: list[Attempt]
    notes: list[str]  # for the teacher

    def worth(self, state: str) -> float:
        return round(sum(attempt.worth(state) for attempt in self.attempts), 2)
