"""Mark code that runs in the browser, against expected values that stay here."""

import copy
import dataclasses
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from book_runtime.homework.examples import Form, Shown
from book_runtime.homework.results import decoded
from book_runtime.marker import Check, Verdict
from book_runtime.marker.attempt import Failed
from book_runtime.marker.marking import Case, only_warning, run_cases, verdict_after

from .packing import packed
from .sandbox import PATIENCE, Run, Sandbox
from .sheet import Refused

LONGEST_TEXT = 2000
CUT_SHORT = {
    "too slow": "The code did not finish in time. Look for a loop that never ends.",
    "too much": "The code returned or sent far more than was asked for.",
    "crashed": "The code crashed Python, or disturbed the marker.",
}


NEVER_CALLED = "The code ends in an error before any of its functions is tried."
# The advice of which the teacher should know too, since the functions themselves may be right.
NOTES = dict.fromkeys(CUT_SHORT.values(), "the code was stopped")
NOTES[NEVER_CALLED] = "the code does not run"


@dataclass(frozen=True)
class Recorded:
    case: Case
    parcel: str
    transcript: str


def form_of(result: Any) -> Form:
    if isinstance(result, tuple | list) and any(isinstance(x, np.ndarray) for x in result):
        return [isinstance(part, np.ndarray) for part in result]
    return isinstance(result, np.ndarray)


def failure_in(run: Run) -> Failed:
    """Why a run gave too few results."""
    for report in run.reports if run.ending == "failed" else []:
        match report:
            case {"kind": "failure", "advice": str(advice), "rows": list(rows)}:
                return Failed(advice, *((str(label), str(text)) for label, text in rows[:8]))
            case {"kind": "error", "text": str(text)}:
                return Failed(NEVER_CALLED, ("Error", text))
    return Failed(CUT_SHORT.get(run.ending, CUT_SHORT["crashed"]))


@dataclass(frozen=True)
class CodeTask:
    label: str
    starter: str
    check: Check
    examples: list[tuple[str, str]]

    @cached_property
    def recorded(self) -> list[Recorded]:
        """The cases are the same for everyone, so the scripts and the solution run once."""
        found = []

        def record(case: Case, write_call: Callable[[], str]) -> Any:
            parcel = packed(case.call, self.check.scripts)
            case = dataclasses.replace(case, call=copy.deepcopy(case.call))
            found.append(Recorded(case, parcel, write_call()))
            return copy.deepcopy(case.expected)

        try:
            with only_warning():
                run_cases(self.check, record)
        except Exception as error:
            problem = f"the cases of {self.label} cannot be sent to the browser: {error!r}"
            raise Refused(problem) from None
        return found

    @property
    def shown(self) -> str:
        firsts = {each.case.call.task.name: each.case for each in reversed(self.recorded)}
        tasks = [dataclasses.asdict(case.call.task) for case in firsts.values()]
        forms = {name: form_of(case.expected) for name, case in firsts.items()}
        return json.dumps(dataclasses.asdict(Shown(tasks, forms, self.examples)))

    def judged(self, run: Run) -> Verdict:
        right: list[Case] = []
        try:
            replies = [each["text"] for each in run.reports if each["kind"] == "result"]
            for recorded, reply in zip(self.recorded, replies, strict=False):
                result, slips = json.loads(reply)
                with np.errstate(all="ignore"):
                    recorded.case.judge(decoded(result), map(str, slips))
                right.append(recorded.case)
            if len(replies) == len(self.recorded) and run.ending == "done":
                return verdict_after(right)
            raise failure_in(run)
        except Failed as failed:
            failure = failed
        except Exception:  # nothing that comes out of the browser may stop the marking
            failure = Failed("The marker could not make sense of what the code returned.")
        rows = [(label[:40], text[:LONGEST_TEXT]) for label, text in failure.rows]
        if len(right) < len(self.recorded) and (right or (rows and "Error" not in rows[0])):
            rows.insert(0, ("Call", self.recorded[len(right)].transcript))
        return verdict_after(right, Failed(failure.advice[:LONGEST_TEXT], *rows))

    def mark(self, code: str, box: Sandbox, seconds: float) -> Verdict:
        calls = [each.parcel for each in self.recorded]
        request = {"action": "answer", "code": code, "names": self.check.names, "calls": calls}
        return self.judged(box.run(request, seconds))

    def try_solution(self, box: Sandbox) -> float:
        """See that the solution passes in the browser. Return the seconds that it takes."""
        request = {"action": "examples", "code": self.check.solution, "shown": self.shown}
        if box.is_spent:
            box.start_python()  # which is not timed
        began = time.perf_counter()
        if (run := box.run(request, PATIENCE)).ending == "done":
            verdict = self.mark(self.check.solution, box, PATIENCE)
        else:
            verdict = verdict_after([], failure_in(run))
        if not verdict.passed:
            rows = "".join(f"\n{label}:\n{text}" for label, text in verdict.rows)
            problem = f"the solution of {self.label} fails in the browser's Python."
            raise Refused(f"{problem} {verdict.advice}{rows}")
        return time.perf_counter() - began
