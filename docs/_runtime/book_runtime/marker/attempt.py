"""Call a student's function, under the exercise's rules. Nothing here knows the solution."""

import copy
import dis
import inspect
import pickle
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType
from typing import Any

from ..source import advice_on
from .chance import fixed_chance
from .transcript import compared
from .values import same

type Function = Callable[..., Any]
EVERYTHING = "*"


class Failed(BaseException):
    """Ends a script at the first wrong call, whatever that call is nested in."""

    def __init__(self, advice: str, *rows: tuple[str, str]) -> None:
        self.advice, self.rows = advice, list(rows)


@dataclass(frozen=True)
class Task:
    """One function that the student is to write."""

    name: str
    signature: str
    parameters: list[str]
    forbidden: list[str]
    keeps: list[str]
    draws: list[str]


@dataclass(frozen=True)
class Call:
    task: Task
    args: tuple[Any, ...]
    options: dict[str, Any]
    number: int = 0  # its place among the calls, which decides its random numbers

    @property
    def arguments(self) -> dict[str, Any]:
        return dict(zip(self.task.parameters, self.args, strict=False)) | self.options


def refuse_missing(names: list[str], attempt: dict[str, Any]) -> None:
    for name in names:
        if not callable(attempt.get(name)):
            raise Failed(
                f"There is no function called {name}. Keep the starter's line “def {name}(…)”."
            )


@contextmanager
def package_calls() -> Iterator[dict[str, bool]]:
    """Note each function of reader_core that runs, and whether it was called from outside."""
    reached: dict[str, bool] = {}
    is_watching = False

    def module_of(frame: FrameType | None) -> str:
        return str(frame and frame.f_globals.get("__name__"))

    def note(frame: FrameType, event: str, argument: Any) -> None:
        nonlocal is_watching
        if not (here := module_of(frame)).startswith("reader_core"):
            return
        name = frame.f_code.co_qualname.removesuffix(".__init__").split(".")[-1]
        if is_direct := not module_of(frame.f_back).startswith("reader_core"):
            is_watching = here != "reader_core.data"  # the data are everyone's to use
        # softmax finds the losses on its way, but gives none of them away.
        if is_watching and (
            is_direct or (frame.f_back and frame.f_back.f_code.co_name != "softmax")
        ):
            reached.setdefault(name, is_direct)

    before = sys.gettrace()
    sys.settrace(note)
    try:
        yield reached
    finally:
        sys.settrace(before)


def failure_from(error: BaseException, function: Any, task: Task) -> Failed:
    own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
    own = [
        each for each in traceback.extract_tb(error.__traceback__) if each.filename == own_file
    ]
    message = ("Error", f"{type(error).__name__}: {error}")
    if not own:
        wanted = task.name + task.signature
        return Failed(f"The function must take the starter's arguments: {wanted}.", message)
    advice = advice_on(error) or "Your code raised an error."
    return Failed(advice, (f"Your line {own[-1].lineno}", own[-1].line or ""), message)


def result_of(function: Function, call: Call) -> Any:
    task = call.task
    own = Call(task, *copy.deepcopy((call.args, call.options)))
    try:
        with fixed_chance(f"call {call.number}"), package_calls() as reached:
            result = function(*own.args, **own.options)
    except (Exception, SystemExit) as error:
        raise failure_from(error, function, task) from None
    for called, is_direct in reached.items():
        if {called, EVERYTHING} & {*task.forbidden}:
            verb = "calls" if is_direct else "calls something that leads to"
            raise Failed(
                f"Your function {verb} the package's {called}, which does the work that "
                "this exercise asks of you. Write that part yourself."
            )
    for name, before in call.arguments.items():
        if name in task.keeps and not same(own.arguments[name], before):
            rows = compared(own.arguments[name], before, ("Before", "After"))
            raise Failed(f"The function must leave {name} as it found it.", *rows)
        if name in task.draws and pickle.dumps(own.arguments[name]) == pickle.dumps(before):
            raise Failed(
                f"The function never draws from {name}. Take its random numbers from there, "
                "so that whoever calls it can choose the seed."
            )
    return result


def unused_arguments(function: Function, call: Call) -> Iterator[str]:
    """Slips that show in the code itself, should its result be wrong."""
    function = inspect.unwrap(function)
    if not inspect.isfunction(function):
        return
    code = function.__code__
    # Newer Pythons load two names in one instruction.
    loads = [each.argval for each in dis.get_instructions(code) if "LOAD_FAST" in each.opname]
    used = {name for load in loads for name in (load if isinstance(load, tuple) else [load])}
    for name in code.co_varnames[: min(len(call.arguments), code.co_argcount)]:
        if name not in {*used, *code.co_cellvars}:
            yield f"Your {function.__name__} never uses its argument {name}."
    if "data" in call.arguments and "train" in code.co_names:
        yield f"Your {function.__name__} uses train, but must work for any data."


def response(attempt: dict[str, Any], call: Call) -> tuple[Any, Iterator[str]]:
    function = attempt[call.task.name]
    return result_of(function, call), unused_arguments(function, call)
