"""The marker's own marks. Of a hand-in, only the name and the typed texts are believed."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from book_runtime.marker import Verdict

from ..exercises.keys import BETWEEN, options_named
from . import page_scripts
from .code_marking import Job, verdicts_on
from .code_task import NOTES
from .hand_ins import HandIn
from .marks import Attempt, Marked, Part
from .problems import Problem, Version
from .record import Record, digest_of
from .sheet import Sheet
from .unpacking import printable

LONGEST_CODE, LONGEST_REPLY, MOST_STRAYS = 100_000, 1000, 5
OTHER_NAME = "typed for the numbers of another name"
OTHER_EXERCISE = "typed for numbers that the exercise no longer has; has it been changed?"
NO_BOX = "its sheet had no box for the explanation, so none is marked"


def jobs_in(hand_in: HandIn, problem: Problem) -> list[Job]:
    code = hand_in.texts.get(f"code/{problem.label}", "")
    if not problem.code or code.strip() in ("", problem.code.starter.strip()):
        return []
    return [Job(task, code) for task in problem.code.shares if len(code) <= LONGEST_CODE]


def code_parts(
    hand_in: HandIn, problem: Problem, verdicts: dict[Job, Verdict]
) -> Iterator[Part]:
    code, jobs = hand_in.texts.get(f"code/{problem.label}", ""), jobs_in(hand_in, problem)
    for job in jobs:
        verdict = verdicts[job]
        yield Part(
            "code",
            "right" if verdict.passed else "wrong",
            code if job is jobs[0] else "",
            advice=verdict.advice,
            rows=verdict.rows,
            note=NOTES.get(verdict.advice, ""),
            name=job.task.title,
            weight=1 / len(jobs),
        )
    if len(code) > LONGEST_CODE:
        advice = f"The code is longer than {LONGEST_CODE:,} characters."
        yield Part("code", "wrong", code[:LONGEST_CODE], advice=advice)
    elif not jobs:
        yield Part("code", "blank", "")


def replies_in(hand_in: HandIn, problem: Problem) -> list[str]:
    return [hand_in.texts.get(name, "")[:LONGEST_REPLY] for name in problem.answer_names]


def answer_parts(
    sheet: Sheet, hand_in: HandIn, problem: Problem, version: Version, verdicts: Iterator[Any]
) -> Iterator[Part]:
    for place, reply in enumerate(replies_in(hand_in, problem)):
        verdict, asked = next(verdicts), problem.questions[place]
        state, note = verdict["mark"] if reply.strip() else "blank", ""
        advice, seal = verdict.get("hint"), hand_in.seals.get(problem.answer_names[place])
        if reply and asked["form"] == "choice":
            options = [sheet.option(problem.label, key) for key, _ in asked["pairs"]]
            is_offered = {*reply.split(BETWEEN)} <= {*options}
            note = "" if is_offered else "chose an option that is no longer offered"
            reply = options_named(options, reply) if is_offered else "another option"
        if state != "right" and seal not in (None, version.id):
            advice = "It was typed when the sheet showed other numbers than these."
            note = OTHER_NAME if any(x.id == seal for x in problem.versions) else OTHER_EXERCISE
        yield Part("answer", state, reply, version.answers[place], advice or "", note=note)


def lacks_box(hand_in: HandIn, problem: Problem) -> bool:
    """A sheet hands in every box that it has, even an empty one."""
    return problem.is_explained and f"proof/{problem.label}" not in hand_in.texts


def notes_on(hand_in: HandIn, attempts: list[Attempt]) -> list[str]:
    notes = [
        f"{x.problem.label}: {part.note}" for x in attempts for part in x.parts if part.note
    ]
    notes += [f"{x.problem.label}: {NO_BOX}" for x in attempts if lacks_box(hand_in, x.problem)]
    places = {name for attempt in attempts for name in attempt.problem.names}
    places |= {f"code/{attempt.problem.label}" for attempt in attempts}  # an experiment's
    strays = sorted(x for x, text in hand_in.texts.items() if text and x not in places)
    notes += [
        f"{printable(x[:80])}: the sheet now has no such place" for x in strays[:MOST_STRAYS]
    ]
    return [*dict.fromkeys(notes)]


def mark_all(
    sheet: Sheet, problems: list[Problem], hand_ins: dict[int, HandIn], record: Record
) -> dict[int, Marked]:
    jobs = [[job for x in problems for job in jobs_in(each, x)] for each in hand_ins.values()]
    on_code = verdicts_on(jobs, sheet.seconds, record)

    pairs = [*product(hand_ins.values(), problems)]
    calls = [(each.student, sheet.id, x.label, len(x.versions)) for each, x in pairs]
    places = page_scripts.ask("variantFor", calls)
    work = [(each, x, x.versions[at]) for (each, x), at in zip(pairs, places, strict=True)]
    replies = [
        call
        for each, x, version in work
        for call in zip(replies_in(each, x), version.keys, strict=True)
    ]
    on_answers = iter(page_scripts.ask("verdictOn", replies))

    attempts: dict[HandIn, list[Attempt]] = {each: [] for each in hand_ins.values()}
    for hand_in, problem, version in work:
        parts = [*answer_parts(sheet, hand_in, problem, version, on_answers)]
        if problem.code:
            parts += code_parts(hand_in, problem, on_code)
        if problem.has_proof and not lacks_box(hand_in, problem):
            proof = hand_in.texts.get(f"proof/{problem.label}", "")
            parts.append(Part("text", "to read" if proof.strip() else "blank", proof))
        written = {x: text for x in problem.names if (text := hand_in.texts.get(x, "").strip())}
        attempts[hand_in].append(
            Attempt(problem, version, parts, digest_of(sorted(written.items())))
        )
    return {
        number: Marked(number, each, attempts[each], notes_on(each, attempts[each]))
        for number, each in hand_ins.items()
    }
