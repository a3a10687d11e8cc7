"""Work an exercise's one solution with other numbers, for the book or for a sheet."""

import doctest
import hashlib
import io
import re
import string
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
from .keys import Asked, Key, SlipIsRight, key_of, right_answer

VAR = re.compile(r"\\var\{([^{}:]+)(?::([^{}]*))?\}")
IN_THE_BOOK = 12  # besides the first numbers
DRAWS_FOR_EACH = 20

# A piece of the statement that shows numbers: its "text", and if it is a formula, "maths".
Slot = dict[str, Any]


@dataclass(frozen=True)
class Variant:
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

    def refuse_gaps(self) -> None:
        first = bound_and_read(self.steps[0][0].source)[0]
        fields = [found[1] for slot in self.slots for found in VAR.finditer(slot["text"])]
        if not first:
            raise ValueError("the solution's first example must set the first numbers")
        if undrawn := first - bound_and_read(self.draw)[0]:
            raise ValueError(f"{{numbers}} does not set {min(undrawn)}")
        if unshown := first - {re.split(r"[.\[]", field)[0].strip() for field in fields}:
            raise ValueError(rf"the exercise does not show \var{{{min(unshown)}}}")

    def worked(self, namespace: dict[str, Any]) -> Variant:
        """Other numbers print other results, but what prints True must do so still."""
        # The statement shows the numbers as they were given, even if the working changes them.
        texts = [filled(slot, namespace) for slot in self.slots]
        for example, code in self.steps[1:]:
            with redirect_stdout(io.StringIO()) as printed:
                exec(code, namespace)
            is_check = set(example.want.split()) == {"True"}
            if is_check and printed.getvalue().split() != example.want.split():
                raise ValueError(f"{example.source.strip()} is not True for {texts}")
        keys = [key_of(asked, namespace) for asked in self.questions]
        return Variant(texts, keys, list(map(right_answer, self.questions, keys)))

    def first(self) -> Variant:
        exec(self.model, namespace := given())
        exec(self.steps[0][1], namespace)
        return self.worked(namespace)

    def drawn(self, rng: np.random.Generator) -> Variant | None:
        """None for numbers that the script rejects, or that would hide a slip."""
        exec(self.model, namespace := given() | {"rng": rng})
        try:
            exec(self.draw, namespace)
        except AssertionError:
            return None
        try:
            variant = self.worked(namespace)
        except SlipIsRight:
            return None
        return variant if all(map(is_telling, variant.keys)) else None

    def variants(self, seed: str, count: int, unlike: list[Variant]) -> list[Variant]:
        """As many as can be found, up to count. No two have all the same answers."""
        rng = np.random.default_rng(list(hashlib.sha256(seed.encode()).digest()))
        found = list(unlike)
        for _ in range(DRAWS_FOR_EACH * count):
            variant = self.drawn(rng)
            if variant and all(variant.answers != other.answers for other in found):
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
