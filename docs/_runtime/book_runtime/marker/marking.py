"""Call the student's functions and the solution's alike, and compare what they return."""

import copy
import inspect
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from types import FrameType
from typing import Any

import numpy as np

from ..prelude import given
from ..source import advice_on
from .slips import likely_slip
from .transcript import compared, transcript, written
from .values import same

EVERYTHING = "*"


@dataclass(frozen=True)
class Check:
    """All that a verdict depends on. It travels as JSON."""

    names: list[str]  # of the functions that the student writes
    solution: str
    scripts: list[str]  # each call of those functions in these is a case
    forbidden: list[str]  # functions of reader_core that would do the student's work
    keeps: list[str]  # arguments that must be left as they were


@dataclass(frozen=True)
class Verdict:
    passed: bool
    summary: str
    advice: str = ""
    rows: list[tuple[str, str]] = field(default_factory=list)  # each a label and its text


class Failed(BaseException):
    """Ends the script at the first wrong call, whatever that call is nested in."""

    def __init__(self, advice: str, *rows: tuple[str, str]) -> None:
        self.advice, self.rows = advice, list(rows)


@contextmanager
def package_calls() -> Iterator[list[str]]:
    """Note the functions by which reader_core is entered, under whatever name they go."""
    entered: list[str] = []

    def module_of(frame: FrameType | None) -> str:
        return str(frame and frame.f_globals.get("__name__"))

    def note(frame: FrameType, event: str, argument: Any) -> None:
        here, caller = module_of(frame), module_of(frame.f_back)
        is_entry = here.startswith("reader_core") and not caller.startswith("reader_core")
        if is_entry and here != "reader_core.data":  # the data are everyone's to use
            entered.append(frame.f_code.co_qualname.removesuffix(".__init__").split(".")[-1])

    before = sys.gettrace()
    sys.settrace(note)
    try:
        yield entered
    finally:
        sys.settrace(before)


def failure_from(error: BaseException, function: Any, model: Any) -> Failed:
    own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
    own = [
        each for each in traceback.extract_tb(error.__traceback__) if each.filename == own_file
    ]
    message = ("Error", f"{type(error).__name__}: {error}")
    if not own:
        wanted = f"{model.__name__}{inspect.signature(model)}"
        return Failed(f"The function must take the starter's arguments: {wanted}.", message)
    advice = advice_on(error) or "Your code raised an error."
    return Failed(advice, (f"Your line {own[-1].lineno}", own[-1].line or ""), message)


class Marking:
    def __init__(self, check: Check, attempt: dict[str, Any]) -> None:
        self.check, self.attempt = check, attempt
        self.model = given()
        exec(check.solution, self.model)
        self.scope: dict[str, Any] = {}
        self.right = 0

    def run(self, script: str) -> None:
        # What an example prints is for the reader of the solution.
        self.scope |= given() | {"print": lambda *args, **options: None}
        self.scope |= {name: partial(self.call, script, name) for name in self.check.names}
        exec(compile(script, "<cases>", "exec"), self.scope)

    def call(self, script: str, name: str, /, *args: Any, **options: Any) -> Any:
        """Stand in for a function in a script, which goes on with a right result."""
        judge = self.judged if f"fault_in_{name}" in self.scope else self.matched
        try:
            result = judge(name, args, options)
        except Failed as failure:
            failure.rows.insert(0, ("Call", transcript(script, sys._getframe(1), name)))
            raise
        self.right += 1
        return result

    def matched(self, name: str, args: tuple[Any, ...], options: dict[str, Any]) -> Any:
        model = self.model[name]
        arguments = inspect.signature(model).bind(*args, **options).arguments
        expected = model(**copy.deepcopy(arguments))
        result = self.try_attempt(name, args, options)
        # Where several results are right, the script says what they must have in common.
        if not same(result, expected, self.scope.get("essence")):
            advice = likely_slip(result, expected, self.attempt[name], model, arguments)
            raise Failed(advice, *compared(result, expected))
        return expected

    def judged(self, name: str, args: tuple[Any, ...], options: dict[str, Any]) -> Any:
        """For a task that sets a standard, where no two results need be alike."""
        result = self.try_attempt(name, args, options)
        try:
            fault = self.scope[f"fault_in_{name}"](result, *args, **options)
        except (TypeError, ValueError, IndexError, KeyError):
            fault = "That is not the kind of result that the task asks for."
        if fault:
            shown = tuple(result) if isinstance(result, list) else result
            raise Failed(fault, ("Returned", written(shown)))
        return result

    def try_attempt(self, name: str, args: tuple[Any, ...], options: dict[str, Any]) -> Any:
        function: Callable[..., Any] = self.attempt[name]
        own_args, own_options = copy.deepcopy((args, options))
        try:
            with package_calls() as entered:
                result = function(*own_args, **own_options)
        except (Exception, SystemExit) as error:
            raise failure_from(error, function, self.model[name]) from None
        for called in entered:
            if {called, EVERYTHING} & {*self.check.forbidden}:
                raise Failed(
                    f"Your function calls the package's {called}, which does the work that "
                    "this exercise asks of you. Write that part yourself."
                )
        bind = inspect.signature(self.model[name]).bind
        before, after = bind(*args, **options), bind(*own_args, **own_options)
        for kept in self.check.keeps:
            if not same(after.arguments[kept], before.arguments[kept]):
                rows = compared(
                    after.arguments[kept], before.arguments[kept], ("Before", "After")
                )
                raise Failed(f"The function must leave {kept} as it found it.", *rows)
        return result


def mark(check: Check, attempt: dict[str, Any]) -> Verdict:
    """Judge the functions in ``attempt``, the names that the student's code has defined."""
    for name in check.names:
        if not callable(attempt.get(name)):
            advice = (
                f"There is no function called {name}. Keep the starter's line “def {name}(…)”."
            )
            return Verdict(False, "Not yet.", advice)
    marking = Marking(check, attempt)
    # An overflow on the way to a right result is no error, whatever has been set before.
    with np.errstate(all="warn", under="ignore"), warnings.catch_warnings(action="default"):
        try:
            for script in check.scripts:
                marking.run(script)
        except Failed as failure:
            right = f"{marking.right} call{'s' * (marking.right > 1)}"
            summary = (
                f"Not yet: right on {right}, but not on the next."
                if marking.right
                else "Not yet."
            )
            return Verdict(False, summary, failure.advice, failure.rows)
    is_judged = any(f"fault_in_{name}" in marking.scope for name in check.names)
    merit = "does what was asked" if is_judged else "agrees with the solution"
    return Verdict(True, f"Right: it {merit} on all {marking.right} calls.")
