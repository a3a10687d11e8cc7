"""Carry out one request from the page. python/protocol.ts gives the form of each."""

import json
import time
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from .chapter import Cell, Chapter
from .laboratory.orders import obey
from .marker import Check, mark
from .pictures import Pictures
from .prelude import given
from .progress import showing_progress
from .screen import screen, shortened
from .source import advice_on, execute, explained

chapter = Chapter({"__name__": "__main__", **Pictures(screen.draw).functions()})


def attempt(code: str) -> dict[str, Any]:
    """Run an exercise's code by itself; return what it defines."""
    namespace: dict[str, Any] = {}
    chapter.start.restore(namespace)
    namespace |= given()
    execute(code, "<your code>", namespace)
    return namespace


def check(code: str, examples: str) -> tuple[str, str]:
    verdict = mark(Check(**json.loads(examples)), attempt(code))
    if not verdict.passed:
        rows = [(label, shortened(text)) for label, text in verdict.rows]
        screen.report("failure", rows=rows, advice=verdict.advice)
    return "passed" if verdict.passed else "failed", verdict.summary


def outcome_of(request: dict[str, Any]) -> tuple[str, str]:
    began = time.perf_counter()
    screen.status("Running…")
    if request["action"] == "check":
        return check(request["code"], request["examples"])
    if request["action"] == "laboratory":
        obey(request)
    elif request["action"] == "try":
        attempt(request["code"])
    else:
        chapter.run([Cell(**cell) for cell in request["cells"]])
    return "done", f"Ran in {time.perf_counter() - began:.2f} s."


def perform(request: str, send: Callable[[str], object]) -> None:
    screen.connect(send)
    # Python shows a warning once for each line, and catch_warnings makes that once each run.
    with redirect_stdout(screen), redirect_stderr(screen), warnings.catch_warnings():
        try:
            with showing_progress():
                outcome, words = outcome_of(json.loads(request))
        except BaseException as error:  # even exit() ends only the run
            screen.report("error", text=shortened(explained(error)))
            if advice := advice_on(error):
                screen.report("notice", text=advice)
            outcome, words = "failed", f"It ended in an error: {type(error).__name__}."
    screen.report("end", outcome=outcome, text=words)
