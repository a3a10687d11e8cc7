"""Mark every hand-in afresh. Of a file, only the name and the typed texts are believed."""

import os
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Event

from tqdm import tqdm

from .code_task import NOTES
from .hand_ins import HandIn, printable
from .marks import Attempt, Marked, Part
from .problems import Problem, Version
from .sandbox import Sandbox, sandbox
from .sheet import Sheet

MOST_BROWSERS = 4
LONGEST_CODE, LONGEST_REPLY, MOST_STRAYS = 100_000, 1000, 5
OTHER_NAME = "typed for the numbers of another name"
OTHER_EXERCISE = "typed for numbers that the exercise no longer has; has it been changed?"
SLOWER = 3  # than the solution, besides the sheet's own seconds


@dataclass(frozen=True)
class Marker:
    sheet: Sheet
    problems: list[Problem]
    solution_seconds: dict[str, float]

    def code_parts(self, hand_in: HandIn, box: Sandbox) -> dict[str, Part]:
        parts = {}
        box.is_spent = True  # nothing passes from one student to the next
        for task in (problem.code for problem in self.problems if problem.code):
            code = hand_in.texts.get(f"code/{task.label}", "")
            if code.strip() in ("", task.starter.strip()):
                parts[task.label] = Part("code", "blank", "")
            elif len(code) > LONGEST_CODE:
                advice = f"The code is longer than {LONGEST_CODE:,} characters."
                parts[task.label] = Part("code", "wrong", code[:LONGEST_CODE], advice=advice)
            else:
                seconds = self.sheet.seconds + SLOWER * self.solution_seconds[task.label]
                verdict = task.mark(code, box, seconds)
                state = "right" if verdict.passed else "wrong"
                note = NOTES.get(verdict.advice, "")
                parts[task.label] = Part(
                    "code", state, code, "", verdict.advice, verdict.rows, note
                )
        return parts

    def answer_parts(
        self, problem: Problem, version: Version, hand_in: HandIn, box: Sandbox
    ) -> list[Part]:
        """By the page's own script, so that a reply is read here just as it is in the book."""
        names = problem.answer_names
        replies = [hand_in.texts.get(name, "")[:LONGEST_REPLY] for name in names]
        parts = []
        for place, verdict in enumerate(box.ask("verdictOn", replies, version.keys)):
            reply, asked, advice = replies[place], problem.questions[place], verdict.get("hint")
            state, note = verdict["mark"] if reply.strip() else "blank", ""
            if reply and asked["form"] == "choice":
                options = [self.sheet.option(problem.label, key) for key, _ in asked["pairs"]]
                note = "" if reply in options else "chose an option that is no longer offered"
                reply = "another option" if note else f"option {options.index(reply) + 1}"
            if state != "right" and hand_in.seals.get(names[place]) not in (None, version.id):
                advice = "It was typed when the sheet showed other numbers than these."
                was_offered = any(x.id == hand_in.seals[names[place]] for x in problem.versions)
                note = OTHER_NAME if was_offered else OTHER_EXERCISE
            parts.append(
                Part("answer", state, reply, version.answers[place], advice or "", note=note)
            )
        return parts

    def mark(self, hand_in: HandIn, box: Sandbox) -> Marked:
        code, attempts, places = self.code_parts(hand_in, box), [], set[str]()
        for problem in self.problems:
            label, count = problem.label, len(problem.versions)
            (place,) = box.ask(
                "variantFor", [hand_in.student], [self.sheet.id], [label], [count]
            )
            parts = self.answer_parts(problem, problem.versions[place], hand_in, box)
            places |= {*problem.answer_names, f"code/{label}"}
            if label in code:
                parts.append(code[label])
            if problem.has_proof:
                places.add(name := f"proof/{label}")
                proof = hand_in.texts.get(name, "")
                parts.append(Part("text", "to read" if proof.strip() else "blank", proof))
            attempts.append(Attempt(problem, problem.versions[place], parts))
        notes = [
            f"{x.problem.label}: {part.note}" for x in attempts for part in x.parts if part.note
        ]
        strays = sorted(hand_in.texts.keys() - places)[:MOST_STRAYS]
        notes += [f"{printable(name[:80])}: the sheet now has no such place" for name in strays]
        return Marked(hand_in, attempts, [*dict.fromkeys(notes)])


def side_by_side(marker: Marker, hand_ins: list[HandIn], own_box: Sandbox) -> list[Marked]:
    waiting: SimpleQueue[int] = SimpleQueue()
    for place in range(len(hand_ins)):
        waiting.put(place)
    marked: dict[int, Marked] = {}
    stopped = Event()

    def work(box: Sandbox) -> None:
        try:
            while not stopped.is_set():
                place = waiting.get_nowait()
                marked[place] = marker.mark(hand_ins[place], box)
                progress.update()
        except Empty:
            return
        finally:
            stopped.set()

    def work_apart() -> None:
        with sandbox() as box:  # a browser belongs to the thread that started it
            work(box)

    browsers = min(os.cpu_count() or 1, MOST_BROWSERS, 1 + len(hand_ins) // 5)
    progress = tqdm(total=len(hand_ins), desc="Marking", unit=" hand-ins")
    with progress, ThreadPoolExecutor() as threads:
        others = [threads.submit(work_apart) for _ in range(browsers - 1)]
        work(own_box)
        for other in others:
            other.result()
    return [marked[place] for place in range(len(hand_ins))]


def mark_all(sheet: Sheet, problems: list[Problem], hand_ins: list[HandIn]) -> list[Marked]:
    """In the order of their names. Two files of one student are both marked, if they differ."""
    with sandbox() as box:
        students: dict[str, list[HandIn]] = defaultdict(list)
        identities = box.ask("identity", [each.student for each in hand_ins])
        for identity, hand_in in zip(identities, hand_ins, strict=True):
            students[identity].append(hand_in)
        distinct: list[HandIn] = []
        namesakes = []
        for _, files in sorted(students.items()):
            works = {frozenset(each.texts.items()): each for each in reversed(files)}
            distinct += reversed(works.values())
            namesakes += [(files, len(works))] * len(works)
        tasks = [problem.code for problem in problems if problem.code]
        marker = Marker(sheet, problems, {task.label: task.try_solution(box) for task in tasks})
        results = side_by_side(marker, distinct, box)
    for marked, (files, kinds) in zip(results, namesakes, strict=True):
        if others := ", ".join(each.file for each in files if each is not marked.hand_in):
            fate = "each has a row, so choose one" if kinds > 1 else "the work is the same"
            if kinds > 1 and marked.hand_in.time:
                fate += f" (this one says that it was saved at {marked.hand_in.time})"
            marked.notes.insert(0, f"also handed in {others}: {fate}")
    return results
