"""Try a student's functions on the examples that a sheet shows."""

import io
import math
import re
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..marker.attempt import Call, Failed, Task, refuse_missing, result_of
from ..marker.marking import only_warning
from ..marker.values import TOLERANCE, same
from ..prelude import given
from ..screen import screen

NUMBER = r"-?\d+\.?\d*(?:e[+-]?\d+)?"
# Whether the solution returns an array or, for several results, which of them are arrays.
type Form = bool | list[bool]


@dataclass(frozen=True)
class Shown:
    """All that a sheet knows of a check. It travels as JSON."""

    tasks: list[dict[str, Any]]
    forms: dict[str, Form]
    examples: list[tuple[str, str]]  # the code, and what it prints with the solution


def in_form(result: Any, form: Form) -> Any:
    """The marker takes a list for an array, so the examples must too."""
    is_sequence = isinstance(result, list | tuple)
    if isinstance(form, list) and is_sequence and len(result) == len(form):
        return tuple(map(in_form, result, form, strict=True))
    with suppress(ValueError):  # rows of unequal length
        return np.asarray(result) if form is True and is_sequence else result
    return result


def tokens(printed: str) -> list[str]:
    plain = re.sub(r"np\.(True|False)_|(?:np\.\w+|array)\(", r"\1", printed)
    return re.findall(rf"{NUMBER}|\w+|[\[\]]", plain)


def prints_alike(printed: str, wanted: str) -> bool:
    """75.0 is as good as 75, and np.True_ as True."""

    def alike(a: str, b: str) -> bool:
        if re.fullmatch(NUMBER, a) and re.fullmatch(NUMBER, b):
            return math.isclose(float(a), float(b), rel_tol=TOLERANCE, abs_tol=1e-9)
        return a == b

    ours, theirs = tokens(printed), tokens(wanted)
    return len(ours) == len(theirs) and all(map(alike, ours, theirs, strict=True))


def is_close(got: Any, wanted: Any, *limits: Any, **options: Any) -> bool:
    """Stands for an example's np.allclose, which near 0 is stricter than the marker."""
    return np.allclose(got, wanted, *limits, **options) or same(got, wanted)


def try_examples(shown: Shown, attempt: dict[str, Any]) -> None:
    """Raise Failed at the first example that prints something else."""

    def stand_in(task: Task, /, *args: Any, **options: Any) -> Any:
        with redirect_stdout(screen):  # what the student prints is shown, and not compared
            result = result_of(attempt[task.name], Call(task, args, options))
        return in_form(result, shown.forms[task.name])

    tasks = [Task(**task) for task in shown.tasks]
    refuse_missing([task.name for task in tasks], attempt)
    scope = given() | {task.name: partial(stand_in, task) for task in tasks}
    scope["_is_close"] = is_close
    for code, wanted in shown.examples:
        example = ("Example", code.strip())
        lenient = code.replace("np.allclose(", "_is_close(")
        try:
            with only_warning(), redirect_stdout(io.StringIO()) as output:
                exec(compile(lenient, "<example>", "single"), scope)
        except Failed as failure:
            failure.rows.insert(0, example)
            raise
        except Exception as error:
            advice = "The example cannot go on with what your function returned."
            raise Failed(
                advice, example, ("Error", f"{type(error).__name__}: {error}")
            ) from None
        if not prints_alike(printed := output.getvalue(), wanted):
            rows = ("Should print", wanted.rstrip()), ("Printed", printed.rstrip() or "nothing")
            raise Failed("", example, *rows)
