"""Name the slip that would explain a wrong result, where one can be recognised."""

import copy
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np

from ..prelude import given
from .attempt import Call, Function
from .values import Numbers, as_numbers, excess, same

# A piece of the solution, what a student may have in its place, and what to say if so.
type Slip = Sequence[str]

ORDINALS = ["first", "second", "third"]
LOOPS = ["steps", "epochs", "moves"]
# An argument, what the student's code may have made of it, and what to say if it has.
MISUSES: list[tuple[str, Callable[[Any], Any], str]] = [
    ("lam", lambda lam: 0.0, "The penalty looks missing: this is the right result for λ = 0."),
    ("lam", lambda lam: 2 * lam, "The penalty looks twice as strong as it should be."),
    ("lam", lambda lam: lam / 2, "The penalty looks half as strong as it should be."),
    ("step_size", lambda size: -size, "The steps go uphill. Look at the sign."),
    *(
        (name, lambda n: n - 1, f"It looks one short of the right number of {name}.")
        for name in LOOPS
    ),
    *(
        (name, lambda n: n + 1, f"It looks one over the right number of {name}.")
        for name in LOOPS
    ),
]


def form_of(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "one number"


def slips_of_form(result: Any, expected: Any) -> Iterator[str]:
    if result is None and expected is not None:
        yield "The function returned None. Every way through it must end in a “return”."
    if result is ...:
        yield "The function still returns “...”. Put your own code in its place."
    if isinstance(expected, tuple):
        if not isinstance(result, tuple | list) or len(result) != len(expected):
            yield f"The function should return {len(expected)} results, separated by commas."
            return
        for place, part, wanted in zip(ORDINALS, result, expected, strict=False):
            if not same(part, wanted):
                slips = chain(slips_of_form(part, wanted), scaled(part, wanted))
                yield f"The {place} result is wrong. {next(slips, '')}".strip()
        return
    got, wanted = as_numbers(result), as_numbers(expected)
    if wanted is None:
        if type(result) is not type(expected):
            kinds = type(result).__name__, type(expected).__name__
            yield "It returned a {}, where a {} is wanted.".format(*kinds)
    elif got is None:
        yield f"It returned a {type(result).__name__}, where {form_of(wanted.shape)} is wanted."
    elif got.ndim == 2 and same(got.T, wanted):
        yield "The rows and columns are swapped: the result is the transpose of what is wanted."
    elif got.shape != wanted.shape:
        yield f"It returned {form_of(got.shape)}, where {form_of(wanted.shape)} is wanted."
    elif not np.isfinite(got).all():
        yield "It returned nan or inf. Look for an overflow, log(0) or a division by 0."


def slips_of_scale(got: Numbers, wanted: Numbers, arguments: dict[str, Any]) -> Iterator[str]:
    if not (wanted.any() and got.any()):
        return
    factor = float(np.vdot(got, wanted) / np.vdot(wanted, wanted))
    if not same(got, factor * wanted):
        return
    causes = {
        -1.0: "The size is right, but the sign is reversed.",
        2.0: "The result is exactly twice what it should be.",
        0.5: "The result is exactly half what it should be.",
        1 / math.log(10): "That looks like a base-10 logarithm. Use the natural one, np.log.",
        1 / math.log(2): "That looks like a base-2 logarithm. Use the natural one, np.log.",
    }
    if "data" in arguments:
        causes[1 / len(arguments["data"])] = "That is the mean over the images, not the sum."
    # A count is often double or half another by chance.
    if np.any(wanted % 1):
        yield from (cause for known, cause in causes.items() if same(factor, known))
    # Any two numbers have a ratio, so it takes several to show a constant factor.
    if np.count_nonzero(np.unique(wanted.round(6))) > 2:
        yield f"Every entry is {factor:.4g} times what it should be."


def scaled(part: Any, wanted: Any) -> Iterator[str]:
    if as_numbers(wanted) is not None:
        yield from slips_of_scale(np.asarray(part, float), np.asarray(wanted, float), {})


def misused_arguments(result: Any, model: Function, arguments: dict[str, Any]) -> Iterator[str]:
    for name, misuse, advice in MISUSES:
        if name not in arguments:
            continue
        try:
            other = model(**copy.deepcopy(arguments) | {name: misuse(arguments[name])})
        except ValueError, ZeroDivisionError:  # some solutions have no meaning at λ = 0
            continue
        # Two counts, or two tables of zeros, often agree by chance.
        if np.any(np.asarray(other) % 1) and same(result, other):
            yield advice


def named_slip(result: Any, call: Call, solution: str, slips: list[Slip]) -> str:
    """The advice for those of the exercise's own slips that would give this very result."""
    found = []
    for right, wrong, advice in slips:
        with np.errstate(all="ignore"), suppress(Exception):  # it may not run on this case
            exec(solution.replace(right, wrong), names := given())
            args, options = copy.deepcopy((call.args, call.options))
            if same(result, names[call.task.name](*args, **options)):
                found.append(advice)
    if len(found) > 1:
        listed = (f"({n}) {advice}" for n, advice in enumerate(found, 1))
        return " ".join(["More than one slip would give this.", *listed])
    return "".join(f"This looks like a known slip. {advice}" for advice in found)


def likely_slip(
    result: Any, expected: Any, model: Function, arguments: dict[str, Any], seen: Iterable[str]
) -> str:
    """``seen`` are the slips that show in the student's code."""

    def slips() -> Iterator[str]:
        yield from slips_of_form(result, expected)
        yield from seen
        if not isinstance(expected, tuple) and as_numbers(expected) is not None:
            got, wanted = np.asarray(result, float), np.asarray(expected, float)
            yield from misused_arguments(result, model, arguments)
            yield from slips_of_scale(got, wanted, arguments)
            if excess(got, wanted).max() < 1000 and np.any(wanted % 1):
                yield (
                    "It is very nearly right. Look for rounding, an epsilon, "
                    "a wrong constant or an early stop."
                )

    with np.errstate(all="ignore"):
        return next(slips(), "")
