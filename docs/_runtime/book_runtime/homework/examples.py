"""Try a student's functions on the examples that a sheet shows.

Each result is compared with the solution's by the marker's own ``same``. Where a task has
several right results, its judge is secret, so what the example prints is compared instead.
"""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from ..marker.attempt import Call, Failed, Function, Task, refuse_missing, result_of
from ..marker.chance import fixed_chance
from ..marker.marking import only_warning
from ..marker.transcript import compared
from ..marker.values import as_array, same
from ..prelude import given
from ..screen import screen
from .results import decoded

NUMBER = r"-?\d+\.?\d*(?:e[+-]?\d+)?"
MOST_ENTRIES = 300  # of one result, that travel with the sheet
# Whether the solution returns an array or, for several results, which of them are arrays.
type Form = bool | list[bool]


@dataclass(frozen=True)
class Shown:
    """All that a sheet knows of a check. It travels as JSON."""

    tasks: list[dict[str, Any]]
    forms: dict[str, Form]
    examples: list[tuple[str, str]]  # the code, and what it prints with the solution
    results: dict[str, list[Any]]  # of each call, for the functions that have only one right


def in_form(result: Any, form: Form) -> Any:
    """The marker takes a list for an array, so the examples must too."""
    is_sequence = isinstance(result, list | tuple)
    if isinstance(form, list) and is_sequence and len(result) == len(form):
        return tuple(map(in_form, result, form, strict=True))
    with suppress(ValueError):  # rows of unequal length
        return np.asarray(result) if form is True and is_sequence else result
    return result


def excerpt(result: Any) -> Any:
    """A large array is cut down to a spread of its entries, and the one that sets its scale."""
    if isinstance(result, tuple):
        return (*map(excerpt, result),)
    if (array := as_array(result)) is None or array.size <= MOST_ENTRIES:
        return result
    places = np.linspace(0, array.size - 1, MOST_ENTRIES).astype(int)
    some = np.append(array.flat[places], array.dtype.type(np.abs(array).max()))
    return {"shape": array.shape, "some entries": some}


def prints_alike(printed: str, wanted: str) -> bool:
    """75.0 is as good as 75, and np.True_ as True."""

    def values(text: str) -> tuple[Any, ...]:
        plain = re.sub(r"np\.(True|False)_|(?:np\.\w+|array)\(", r"\1", text)
        found = re.findall(rf"({NUMBER})|(\w+|[\[\]])", plain)
        return tuple(word or float(number) for number, word in found)

    return same(values(printed), values(wanted))


def play(
    examples: list[tuple[str, str]],
    functions: dict[str, Function],
    must_print: Callable[[], bool] = lambda: True,
) -> None:
    """Raise Failed at the first example that goes wrong."""
    scope = given() | functions
    for code, wanted in examples:
        example = ("Example", code.strip())
        try:
            with only_warning(), redirect_stdout(io.StringIO()) as output:
                exec(compile(code, "<example>", "single"), scope)
        except Failed as failure:
            failure.rows.insert(0, example)
            raise
        except Exception as error:
            advice = "The example cannot go on with what your function returned."
            message = ("Error", f"{type(error).__name__}: {error}")
            raise Failed(advice, example, message) from None
        if must_print() and not prints_alike(printed := output.getvalue(), wanted):
            rows = ("Should print", wanted.rstrip()), ("Printed", printed.rstrip() or "nothing")
            raise Failed("", example, *rows)


@fixed_chance("examples")
def try_examples(
    shown: Shown, attempt: dict[str, Any], restore_files: Callable[[], None]
) -> None:
    expected: dict[str, Iterator[Any]] = {
        name: map(decoded, results) for name, results in shown.results.items()
    }
    numbers, uncompared = count(), list[str]()

    def stand_in(task: Task, /, *args: Any, **options: Any) -> Any:
        with redirect_stdout(screen):  # what the student prints is shown, and not compared
            result = result_of(attempt[task.name], Call(task, args, options, next(numbers)))
        restore_files()
        result = in_form(result, shown.forms[task.name])
        # A result that is free to differ may be the next call's argument.
        if uncompared or (wanted := next(expected.get(task.name, iter([])), ...)) is ...:
            uncompared.append(task.name)
        elif not same(got := excerpt(result), wanted):
            advice = f"{task.name} returns something other than the solution does."
            raise Failed(advice, *compared(got, wanted))
        return result

    tasks = [Task(**task) for task in shown.tasks]
    refuse_missing([task.name for task in tasks], attempt)
    functions: dict[str, Function] = {task.name: partial(stand_in, task) for task in tasks}
    play(shown.examples, functions, must_print=lambda: bool(uncompared))
