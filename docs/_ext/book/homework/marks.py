"""What marking finds, and what the teacher makes of it."""

from dataclasses import dataclass, field
from math import fsum

from .hand_ins import HandIn
from .problems import Problem, Version


@dataclass(frozen=True)
class Part:
    """An answer box, some code or a proof, which share an exercise's points by weight.

    Code of several functions has a part for each. Only the first of them holds the reply.
    """

    what: str
    state: str  # "right", "wrong", "unreadable", "blank" or, for a proof, "to read"
    reply: str
    answer: str = ""
    advice: str = ""
    rows: list[tuple[str, str]] = field(default_factory=list)
    note: str = ""  # for the teacher
    name: str = ""  # of the function, if there are several
    weight: float = 1


@dataclass(frozen=True)
class Attempt:
    problem: Problem
    version: Version
    parts: list[Part]
    text: str  # a digest of all that the student wrote for it
    given: float | None = None  # by the teacher, in place of the marker's
    is_to_reread: bool = False  # the teacher's mark was for other work
    comment: str = ""

    def worth(self, state: str) -> float:
        weight = fsum(part.weight for part in self.parts if part.state == state)
        return round(self.problem.points * weight / fsum(x.weight for x in self.parts), 2)

    @property
    def mark(self) -> float | None:
        """None while all of it awaits the teacher."""
        if self.given is not None:
            return self.given
        is_open = self.is_to_reread or all(part.state == "to read" for part in self.parts)
        return None if is_open else self.worth("right")

    @property
    def to_read(self) -> float:
        if self.given is not None:
            return 0
        return self.problem.points if self.mark is None else self.worth("to read")


@dataclass(frozen=True)
class Marked:
    number: int  # of the hand-in, in the record
    hand_in: HandIn
    attempts: list[Attempt]
    notes: list[str]  # for the teacher
    account: str = ""
    typed: dict[str, str] = field(default_factory=dict)  # by the teacher, other than marks
    comment: str = ""

    @property
    def total(self) -> float:
        return round(sum(attempt.mark or 0 for attempt in self.attempts), 2)

    @property
    def to_read(self) -> float:
        return round(sum(attempt.to_read for attempt in self.attempts), 2)
