"""Carry out one request from the page. python/protocol.ts gives the form of each."""

import base64
import json
import sys
import time
import warnings
from collections.abc import Callable, Collection
from contextlib import ExitStack, nullcontext, redirect_stderr, redirect_stdout
from typing import Any

from .chapter import Cell, Chapter
from .homework.calls import answer_calls
from .homework.examples import Shown, try_examples
from .homework.folder import folder_of
from .homework.rules import refuse_meddling
from .homework.trials import trials_in
from .laboratory.orders import obey
from .marker import Check, mark
from .marker.attempt import Failed
from .marker.chance import fixed_chance
from .pictures import Pictures
from .prelude import given
from .products import quicken_layers
from .progress import show_progress
from .screen import screen, shortened
from .source import advice_on, execute, explained

OWN_CODE = "<your code>"

if sys.platform == "emscripten":
    quicken_layers()
    show_progress()
chapter = Chapter({"__name__": "__main__", **Pictures(screen.draw).functions()})


def attempt(
    code: str, is_judged: bool = True, left_out: Collection[int] = ()
) -> dict[str, Any]:
    """Run an exercise's code by itself; return what it defines."""
    namespace: dict[str, Any] = {}
    chapter.start.restore(namespace)
    namespace |= given()
    with fixed_chance("attempt") if is_judged else nullcontext():
        execute(code, OWN_CODE, namespace, left_out)
    return namespace


def report_failure(advice: str, rows: list[tuple[str, str]]) -> None:
    screen.report(
        "failure", rows=[(label, shortened(text)) for label, text in rows], advice=advice
    )


def check(code: str, examples: str, slips: str) -> tuple[str, str]:
    verdict = mark(Check(**json.loads(examples), slips=json.loads(slips)), attempt(code))
    if not verdict.passed:
        report_failure(verdict.advice, verdict.rows)
    return "passed" if verdict.passed else "failed", verdict.summary


def homework(request: dict[str, Any], until_reported: ExitStack) -> tuple[str, str]:
    code, files = request["code"], request.get("files", {})
    folder = folder_of({name: base64.b64decode(text) for name, text in files.items()})
    restore = until_reported.enter_context(folder)  # an error's advice lists what is in it
    try:
        refuse_meddling(code)
        among = request.get("among")
        defined = attempt(code, left_out=trials_in(code, OWN_CODE, among) if among else ())
        restore()
        if request["action"] == "answer":
            answer_calls(request["calls"], request["names"], defined, restore)
        else:
            try_examples(Shown(**json.loads(request["shown"])), defined, restore)
    except Failed as failure:
        report_failure(failure.advice, failure.rows)
        return "failed", "The examples do not work yet."
    return "done", "The examples work. That is no mark: the marker tries other cases too."


def outcome_of(request: dict[str, Any], until_reported: ExitStack) -> tuple[str, str]:
    began = time.perf_counter()
    screen.status("Running…")
    if request.get("filesChanged"):
        chapter.after.clear()
    if request["action"] == "check":
        return check(request["code"], request["examples"], request.get("slips", "[]"))
    if request["action"] in ("examples", "answer"):
        return homework(request, until_reported)
    if request["action"] == "laboratory":
        obey(request)
    elif request["action"] == "try":
        attempt(request["code"], is_judged=False)
    else:
        chapter.run([Cell(**cell) for cell in request["cells"]])
    return "done", f"Ran in {time.perf_counter() - began:.2f} s."


def perform(request: str, send: Callable[[str], object]) -> None:
    screen.connect(send)
    # Python shows a warning once for each line, and catch_warnings makes that once each run.
    with (
        redirect_stdout(screen),
        redirect_stderr(screen),
        warnings.catch_warnings(),
        ExitStack() as until_reported,
    ):
        try:
            outcome, words = outcome_of(json.loads(request), until_reported)
        except BaseException as error:  # even exit() ends only the run
            screen.report("error", text=shortened(explained(error)))
            if advice := advice_on(error):
                screen.report("notice", text=advice)
            outcome, words = "failed", f"It ended in an error: {type(error).__name__}."
    screen.report("end", outcome=outcome, text=words)
