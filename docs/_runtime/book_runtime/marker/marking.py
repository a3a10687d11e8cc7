"""Call the student's functions and the solution's alike, and compare what they return."""

import copy
import inspect
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import count
from typing import Any

import numpy as np

from ..prelude import given
from .attempt import Call, Failed, Function, Task, refuse_missing, response
from .chance import fixed_chance
from .slips import Slip, likely_slip, named_slip
from .transcript import compared, transcript, written
from .values import same

SCRIPT_FILE = "<cases {}>"


@dataclass(frozen=True)
class Check:
    """All that a verdict depends on. It travels as JSON."""

    names: list[str]  # of the functions that the student writes
    solution: str
    scripts: list[str]  # each call of those functions in these is a case
    forbidden: list[str]  # functions of reader_core that would do the student's work
    keeps: list[str]  # arguments that must be left as they were
    draws: list[str] = field(default_factory=list)  # generators that must be drawn from
    slips: list[Slip] = field(
        default_factory=list
    )  # these change the advice, never the verdict


@dataclass(frozen=True)
class Verdict:
    passed: bool
    summary: str
    advice: str = ""
    rows: list[tuple[str, str]] = field(default_factory=list)  # each a label and its text


@dataclass(frozen=True)
class Case:
    call: Call
    model: Function
    essence: Function | None  # what several right results have in common
    fault_in: Function | None  # for a task that sets a standard, where no two need be alike
    check: Check

    @cached_property
    def expected(self) -> Any:
        args, options = copy.deepcopy((self.call.args, self.call.options))
        return self.model(*args, **options)

    def judge(self, result: Any, slips_seen: Iterable[str]) -> None:
        """Raise Failed unless the result is right."""
        if self.fault_in:
            try:
                fault = self.fault_in(result, *self.call.args, **self.call.options)
            except TypeError, ValueError, IndexError, KeyError:
                fault = "That is not the kind of result that the task asks for."
            if fault:
                shown = tuple(result) if isinstance(result, list) else result
                raise Failed(fault, ("Returned", written(shown)))
        elif not same(result, self.expected, self.essence):
            arguments = self.call.arguments
            advice = named_slip(result, self.call, self.check.solution, self.check.slips)
            advice = advice or likely_slip(
                result, self.expected, self.model, arguments, slips_seen
            )
            raise Failed(advice, *compared(result, self.expected))


# Is given a case, and a function that writes the call down. Returns the call's result.
type Answer = Callable[[Case, Callable[[], str]], Any]


@fixed_chance("cases")
def run_cases(check: Check, answer: Answer) -> None:
    """Run the scripts, with ``answer`` standing in for each of the student's functions."""
    exec(check.solution, models := given())
    scope: dict[str, Any] = {}
    numbers = count()

    def stand_in(script: str, name: str, /, *args: Any, **options: Any) -> Any:
        signature = inspect.signature(models[name])
        task = Task(
            name,
            str(signature),
            [*signature.parameters],
            check.forbidden,
            check.keeps,
            check.draws,
        )
        judges = scope.get("essence"), scope.get(f"fault_in_{name}")
        case = Case(Call(task, args, options, next(numbers)), models[name], *judges, check)
        return answer(case, partial(transcript, script, sys._getframe(1), name))

    for place, script in enumerate(check.scripts):
        # What an example prints is for the reader of the solution.
        scope |= given() | {"print": lambda *args, **options: None}
        scope |= {name: partial(stand_in, script, name) for name in check.names}
        exec(compile(script, SCRIPT_FILE.format(place), "exec"), scope)


@contextmanager
def only_warning() -> Iterator[None]:
    """An overflow on the way to a right result is no error, whatever has been set before."""
    with np.errstate(all="warn", under="ignore"), warnings.catch_warnings(action="default"):
        yield


def verdict_of(
    play: Callable[[Answer], None], respond: Callable[[Case], tuple[Any, Iterable[str]]]
) -> Verdict:
    """Judge each case that ``play`` puts, up to the first that is wrong.

    ``respond`` gives the student's result, and the slips that show in their code. Either may
    raise Failed.
    """
    right: list[Case] = []

    def answer(case: Case, write_call: Callable[[], str]) -> Any:
        try:
            result, slips = respond(case)
            case.judge(result, slips)
        except Failed as failure:
            failure.rows.insert(0, ("Call", write_call()))
            raise
        right.append(case)
        return result if case.fault_in else case.expected

    try:
        with only_warning():
            play(answer)
    except Failed as failure:
        calls = f"{len(right)} call{'s' * (len(right) > 1)}"
        summary = f"Not yet: right on {calls}, but not on the next." if right else "Not yet."
        return Verdict(False, summary, failure.advice, failure.rows)
    is_judged = any(case.fault_in for case in right)
    merit = "does what was asked" if is_judged else "agrees with the solution"
    return Verdict(True, f"Right: it {merit} on all {len(right)} calls.")


def mark(check: Check, attempt: dict[str, Any]) -> Verdict:
    """Judge the functions in ``attempt``, the names that the student's code has defined."""

    def play(answer: Answer) -> None:
        refuse_missing(check.names, attempt)
        run_cases(check, answer)

    return verdict_of(play, lambda case: response(attempt, case.call))
