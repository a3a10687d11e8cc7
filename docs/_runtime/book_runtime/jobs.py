"""Carry out one request from the page. python/protocol.ts gives the form of each."""

import doctest
import json
import time
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import numpy as np

from .chapter import Cell, Chapter
from .marking import PRELUDE, run_examples
from .pictures import fresh_namespace
from .screen import screen, shortened
from .source import execute, explained

PRINT_OPTIONS: Any = np.get_printoptions()

chapter = Chapter()


def attempt(code: str) -> dict[str, Any]:
    """Run an exercise's code by itself; return what it defines."""
    namespace = fresh_namespace()
    exec(PRELUDE, namespace)
    execute(code, "<your code>", namespace)
    return namespace


def check(code: str, examples: str) -> tuple[str, str]:
    namespace = attempt(code)
    with np.printoptions(**PRINT_OPTIONS):  # the student may have set others
        failures = run_examples(examples, namespace)
    for failure in failures:
        fields = {name: shortened(text) for name, text in vars(failure).items()}
        screen.report("failure", **fields)
    if failures:
        count = len(doctest.DocTestParser().get_examples(examples))
        return "failed", f"Not yet: {len(failures)} of {count} examples failed."
    return "passed", "Right: every example passed."


def outcome_of(request: dict[str, Any]) -> tuple[str, str]:
    began = time.perf_counter()
    screen.report("status", text="Running…")
    if request["action"] == "check":
        return check(request["code"], request["examples"])
    if request["action"] == "try":
        attempt(request["code"])
    else:
        chapter.run([Cell(**cell) for cell in request["cells"]])
    return "done", f"Ran in {time.perf_counter() - began:.2f} s."


def perform(request: str, send: Callable[[str], object]) -> None:
    screen.connect(send)
    # Python shows a warning once for each line, and catch_warnings makes that once each run.
    with redirect_stdout(screen), redirect_stderr(screen), warnings.catch_warnings():
        try:
            outcome, words = outcome_of(json.loads(request))
        except BaseException as error:  # even exit() ends only the run
            screen.report("error", text=shortened(explained(error)))
            outcome, words = "failed", f"It ended in an error: {type(error).__name__}."
    screen.report("end", outcome=outcome, text=words)
