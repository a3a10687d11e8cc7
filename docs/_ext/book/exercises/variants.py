"""Work an exercise's one solution with other numbers, for the book or for a sheet."""

import doctest
import hashlib
import io
import re
import string
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from types import CodeType
from typing import Any

import numpy as np

from book_runtime.prelude import given

from ..content.value_role import typeset
from ..names import bound_and_read
from .keys import Asked, Key, key_of, right_answer

VAR = re.compile(r"\\var\{([^{}:]+)(?::([^{}]*))?\}")
IN_THE_BOOK = 12  # besides the first numbers
DRAWS_FOR_EACH = 20

# A piece of the statement that shows numbers: its "text", and if it is a formula, "maths".
type Slot = dict[str, Any]


@dataclass(frozen=True)
class Variant:
    numbers: str  # what was drawn, whatever the words around it
    texts: list[str]  # one for each slot
    keys: list[Key]  # one for each question
    answers: list[str]


def written(value: Any, form: str, in_maths: bool) -> str:
    if in_maths and np.ndim(value) == 2:
        rows = ([written(each, form, True) for each in row] for row in value)
        return r" \\ ".join(map(" & ".join, rows))
    if np.ndim(value):
        return ", ".join(written(each, form, in_maths) for each in value)
    text = format(value, form or ("z.10g" if isinstance(value, float) else ""))
    if not in_maths:
        return typeset(text)
    text = re.sub(r"(?<=\d)e([+-]\d+)", lambda power: rf" \times 10^{{{int(power[1])}}}", text)
    return text.replace(",", "{,}").replace("%", r"\%")


def filled(slot: Slot, namespace: dict[str, Any]) -> str:
    def number(found: re.Match[str]) -> str:
        value, _ = string.Formatter().get_field(found[1].strip(), (), namespace)
        return written(value, found[2] or "", "maths" in slot)

    return VAR.sub(number, slot["text"])


def is_telling(key: Key) -> bool:
    """Whether the answer and its slips, once rounded, can all be told apart."""
    windows = [key, *key["slips"]] if "slips" in key else []
    return all(
        abs(a["value"] - b["value"]) > a["tolerance"] + b["tolerance"]
        for a, b in combinations(windows, 2)
    )


@dataclass(frozen=True)
class Recipe:
    """All that an exercise's variants are made from. It travels as JSON."""

    model: str
    examples: str  # the first of which sets the first numbers
    draw: str  # takes the place of that one, and has ``rng``
    questions: list[Asked]
    slots: list[Slot]

    @cached_property
    def steps(self) -> list[tuple[doctest.Example, CodeType]]:
        examples = doctest.DocTestParser().get_examples(self.examples)
        return [(each, compile(each.source, "<solution>", "single")) for each in examples]

    @cached_property
    def names(self) -> set[str]:
        return bound_and_read(self.steps[0][0].source)[0] if self.steps else set()

    @cached_property
    def unread_data(self) -> dict[str, Any] | None:
        """Copying the data is most of a draw's cost, so draws that ignore it share a copy."""
        scripts = "\n".join([self.model, self.examples, self.draw])
        return None if re.search(r"\b(train|test)\b", scripts) else given()

    def refuse_gaps(self) -> None:
        fields = [found[1] for slot in self.slots for found in VAR.finditer(slot["text"])]
        shown = {re.split(r"[.\[]", field)[0].strip() for field in fields}
        if unknown := shown - self.names:
            problem = f"the solution's first >>> line does not set {min(unknown)}"
            raise ValueError(rf"{problem}, and it must set every name that \var shows")
        if undrawn := self.names - bound_and_read(self.draw)[0]:
            raise ValueError(f"{{numbers}} does not set {min(undrawn)}")
        if unshown := self.names - shown:
            raise ValueError(rf"the exercise does not show \var{{{min(unshown)}}}")

    def worked(self, namespace: dict[str, Any]) -> Variant:
        """Other numbers print other results, but what prints True must do so still."""
        # The statement shows the numbers as they were given, even if the working changes them.
        texts = [filled(slot, namespace) for slot in self.slots]
        numbers = "; ".join(
            f"{x} = {written(namespace[x], '', False)}" for x in sorted(self.names)
        )
        for example, code in self.steps[1:]:
            with redirect_stdout(io.StringIO()) as printed:
                exec(code, namespace)
            is_check = set(example.want.split()) == {"True"}
            if is_check and printed.getvalue().split() != example.want.split():
                raise ValueError(f"{example.source.strip()} is not True for {numbers}")
        keys = [key_of(asked, namespace) for asked in self.questions]
        return Variant(
            numbers, texts, keys, [*map(right_answer, self.questions, keys, strict=True)]
        )

    def first(self) -> Variant:
        exec(self.model, namespace := given())
        exec(self.steps[0][1], namespace)
        return self.worked(namespace)

    def draws(self, seed: str, count: int) -> Iterator[Variant]:
        """Enough to choose count from, if the script does not reject too many."""
        rng = np.random.default_rng(list(hashlib.sha256(seed.encode()).digest()))
        for _ in range(DRAWS_FOR_EACH * count):
            exec(self.model, namespace := (self.unread_data or given()) | {"rng": rng})
            try:
                exec(self.draw, namespace)
            except AssertionError:
                continue
            yield self.worked(namespace)

    def as_drawn(self, seed: str, count: int) -> list[Variant]:
        """These depend on the script alone, so a teacher may mend the rest at any time."""
        found: dict[str, Variant] = {}
        for variant in self.draws(seed, count):
            found.setdefault(variant.numbers, variant)
            if len(found) == count:
                break
        if not found:
            raise ValueError("the assert in {numbers} rejects every draw")
        return [*found.values()]

    def variants(self, seed: str, count: int, unlike: list[Variant]) -> list[Variant]:
        """Up to count, in which no slip can hide, and no two have all the same answers."""
        found = list(unlike)
        for variant in self.draws(seed, count):
            is_new = all(variant.answers != other.answers for other in found)
            if is_new and all(map(is_telling, variant.keys)):
                found.append(variant)
            if len(found) == len(unlike) + count:
                break
        if len(found) == len(unlike):
            raise ValueError("{numbers} draws nothing that gives new answers")
        return found[len(unlike) :]

    def in_the_book(self, label: str) -> list[Variant]:
        """The first numbers, and then those for practice."""
        first = self.first()
        return [first, *self.variants(label, IN_THE_BOOK, [first])]
