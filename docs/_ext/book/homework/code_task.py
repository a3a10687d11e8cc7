"""Mark code that runs in the browser, against expected values that stay here."""

import copy
import dataclasses
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np

from book_runtime.homework.examples import Form, Shown, excerpt, play
from book_runtime.homework.folder import Files
from book_runtime.homework.results import decoded, encoded
from book_runtime.marker import Check, Verdict
from book_runtime.marker.attempt import Failed
from book_runtime.marker.chance import fixed_chance
from book_runtime.marker.marking import Answer, Case, only_warning, run_cases, verdict_of

from .data_files import among, as_text
from .packing import packed
from .record import as_json, digest_of
from .sandbox import PATIENCE, Run, Sandbox
from .shares import shares_of
from .sheet import Refused

LONGEST_TEXT = 2000
CUT_SHORT = {
    "too slow": "The code did not finish in time. Look for a loop that never ends.",
    "too much": "The code returned or sent far more than was asked for.",
    "crashed": "The code crashed Python, or disturbed the marker.",
}
SENSELESS = "The marker could not make sense of what the code returned."
IN_THE_BROWSER = "fails in the browser's Python"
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
                return Failed(
                    advice, *((str(label)[:40], str(text)) for label, text in rows[:8])
                )
            case {"kind": "error", "text": str(text)}:
                return Failed(NEVER_CALLED, ("Error", text))
    return Failed(CUT_SHORT.get(run.ending, CUT_SHORT["crashed"]))


@dataclass(frozen=True, eq=False)
class CodeTask:
    label: str
    starter: str
    check: Check
    examples: list[tuple[str, str]]
    files: Files = field(default_factory=dict)

    @cached_property
    def packed_files(self) -> dict[str, str]:
        return as_text(self.files)

    @cached_property
    def shares(self) -> list[CodeTask]:
        """Each is run and judged by itself, and earns an even share. There may be only one."""
        if len(self.check.names) < 2:
            return [self]
        tried = {each.case.call.task.name for each in self.recorded}
        groups = shares_of(self.starter, self.check.solution, tried)
        facts = self.label, self.starter, self.check, self.examples, self.files
        shares: list[CodeTask] = [Share(*facts, whole=self, names=names) for names in groups]
        return shares if len(shares) > 1 else [self]

    @property
    def title(self) -> str:
        """Tells a share from the others of its exercise."""
        return ""

    @cached_property
    def digest(self) -> str:
        """Of all that a verdict on some code depends on, besides the marker."""
        return digest_of(as_json(self.check), self.packed_files)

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
            with among(self.files), only_warning():
                run_cases(self.check, record)
        except Exception as error:
            problem = f"the cases of {self.label} cannot be sent to the browser: {error!r}"
            raise Refused(problem) from None
        return found

    @cached_property
    def shown(self) -> str:
        firsts = {each.case.call.task.name: each.case for each in reversed(self.recorded)}
        results: dict[str, list[Any]] = {
            name: [] for name, case in firsts.items() if not (case.essence or case.fault_in)
        }

        def note(name: str, /, *args: Any, **options: Any) -> Any:
            result = firsts[name].model(*copy.deepcopy(args), **copy.deepcopy(options))
            results.get(name, []).append(encoded(excerpt(result)))
            return result

        try:
            with among(self.files), fixed_chance("examples"):
                play(self.examples, {name: partial(note, name) for name in firsts})
        except Failed as failure:
            raise self.refusal("fails its own examples", failure) from None
        tasks = [dataclasses.asdict(case.call.task) for case in firsts.values()]
        forms = {name: form_of(case.expected) for name, case in firsts.items()}
        return json.dumps(dataclasses.asdict(Shown(tasks, forms, self.examples, results)))

    def request(self, code: str) -> dict[str, Any]:
        calls = [each.parcel for each in self.recorded]
        return {
            "action": "answer",
            "code": code,
            "names": self.check.names,
            "calls": calls,
            "files": self.packed_files,
        }

    def judged(self, run: Run) -> Verdict:
        replies = (each["text"] for each in run.reports if each["kind"] == "result")

        def respond(case: Case) -> tuple[Any, Iterable[str]]:
            if (reply := next(replies, None)) is None:
                raise failure_in(run)
            result, slips = json.loads(reply)
            return decoded(result), map(str, slips)

        def replay(answer: Answer) -> None:
            try:
                if {"kind": "calling"} not in run.reports:
                    raise failure_in(run)
                for each in self.recorded:
                    with np.errstate(all="ignore"):
                        answer(each.case, partial(str, each.transcript))
                if run.ending != "done" or [*replies]:
                    raise failure_in(run)
            except Exception:  # nothing that comes out of the browser may stop the marking
                raise Failed(SENSELESS) from None

        with among(self.files):  # in looking for a slip, the solution is called again
            verdict = verdict_of(replay, respond)
        rows = [(label, text[:LONGEST_TEXT]) for label, text in verdict.rows]
        return dataclasses.replace(verdict, advice=verdict.advice[:LONGEST_TEXT], rows=rows)

    def refusal(self, problem: str, failure: Failed | Verdict) -> Refused:
        rows = "".join(f"\n{label}:\n{text}" for label, text in failure.rows)
        return Refused(f"the solution of {self.label} {problem}. {failure.advice}{rows}")

    def try_examples(self, box: Sandbox) -> None:
        request: dict[str, Any] = {
            "action": "examples",
            "code": self.check.solution,
            "shown": self.shown,
        }
        if (run := box.run(request | {"files": self.packed_files}, PATIENCE)).ending != "done":
            raise self.refusal(IN_THE_BROWSER, failure_in(run))

    def try_solution(self, box: Sandbox) -> float:
        """See that the solution passes in the browser. Return the seconds that it takes."""
        run = box.run(self.request(self.check.solution), PATIENCE)
        if not (verdict := self.judged(run)).passed:
            raise self.refusal(IN_THE_BROWSER, verdict)
        return run.seconds


@dataclass(frozen=True, eq=False, kw_only=True)
class Share(CodeTask):
    """The cases of one function, among several. Their arguments come from the solution."""

    whole: CodeTask
    names: list[str]

    @property
    def title(self) -> str:
        return " and ".join(self.names)

    @cached_property
    def digest(self) -> str:
        return digest_of(self.whole.digest, self.names)

    @cached_property
    def recorded(self) -> list[Recorded]:
        return [each for each in self.whole.recorded if each.case.call.task.name in self.names]

    def request(self, code: str) -> dict[str, Any]:
        return super().request(code) | {"names": self.names, "among": self.check.names}
