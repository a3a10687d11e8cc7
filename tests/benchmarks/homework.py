"""Marking a class, from a zip to the table, through the command that teachers run."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from book.homework.page_scripts import ask
from book.homework.problems import problems_of
from tests.support.classroom import command, hand_in, rows_of, write_sheet, zipped
from tests.support.hosting import ROOT

from .autograding import autograde
from .measure import Row, timed

ANSWERED = ["three-scores", "two-drops", "mean-loss", "gradient-by-hand", "down-a-parabola"]
CODE = ["write-softmax", "write-gradient", "write-check", "write-descent"]
PROOF = "convex-regions"
SHARE_WRONG = 0.3
ENDLESS = "while True:\n    pass"


def bring_up_to_date():
    """As the nox session does first."""
    options = ["--quiet", "--jobs=auto", "--doctree-dir=docs/_build/doctrees"]
    words = [sys.executable, "-m", "book.rebuild", *options, "docs", "docs/_build/html"]
    subprocess.run(words, cwd=ROOT, check=True)


class Class:
    """Each student's texts and the total that they should earn. No two wrote the same code."""

    def __init__(self, folder, labels, size, share_coding=1.0):
        self.folder, self.sheet = folder, write_sheet(folder, labels)
        self.problems = problems_of(self.sheet)
        self.tasks = [problem.code for problem in self.problems if problem.code]
        self.students = [str(20270001 + number) for number in range(size)]
        self.work = {student: {} for student in self.students}
        self.right = {student: set() for student in self.students}
        coders, rng = {*self.students[:: round(1 / share_coding)]}, np.random.default_rng(0)
        pairs = [*product(self.students, self.problems)]
        calls = [(student, self.sheet.id, x.label, len(x.versions)) for student, x in pairs]
        for (student, problem), place in zip(pairs, ask("variantFor", calls), strict=True):
            texts, is_right = self.work[student], rng.random() > SHARE_WRONG
            if task := problem.code:
                if student not in coders:
                    continue
                solution = f"# {student}\n{task.check.solution}"
                slip = solution.replace(
                    "return ", rng.choice(["return 2 * ", "return oops + "])
                )
                texts[f"code/{task.label}"] = solution if is_right else slip
            for name, key in zip(
                problem.answer_names, problem.versions[place].keys, strict=True
            ):
                texts[name] = str(key.get("choice", key.get("value"))) if is_right else "123456"
            if problem.has_proof:
                texts[f"proof/{problem.label}"] = "Both leads are positive. " * 20
            elif is_right:
                self.right[student].add(problem.label)

    def add_endless_loop(self, student, label):
        self.work[student][f"code/{label}"] = f"# {student}\n{ENDLESS}"
        self.right[student].discard(label)

    def mark(self, students):
        """The seconds that the whole command takes."""
        files = {f"{x}/work.json": hand_in(self.sheet, x, self.work[x]) for x in students}
        (self.folder / "in.zip").write_bytes(zipped(files))
        time, _ = timed(
            lambda: (bring_up_to_date(), command("mark", self.sheet, "in.zip", "marks.csv"))
        )
        totals = {x["student"]: float(x["total"]) for x in rows_of(self.folder / "marks.csv")}
        assert all(totals[x] == len(self.right[x]) for x in [*students, *totals])
        return time / 1000

    def autograde(self, students):
        work = {student: self.work[student] for student in students}
        time, totals = autograde(self.folder, self.tasks, work, self.sheet.seconds)
        assert totals == {x: len(self.right[x] & {*CODE}) for x in students}
        return time


@contextmanager
def class_of(size, labels, **options):
    with TemporaryDirectory() as folder:
        yield Class(Path(folder), labels, size, **options)


def with_memory(call):
    """Its result, and the most megabytes that the processes which it started held at once."""
    most = 0
    with ThreadPoolExecutor() as threads:
        running = threads.submit(call)
        while not wait([running], timeout=0.25).done:
            with suppress(psutil.NoSuchProcess):
                started = psutil.Process().children(recursive=True)
                most = max(most, sum(each.memory_info().rss for each in started))
    return running.result(), most / 1e6


def one_function(size=60):
    with class_of(size, CODE[:1]) as group:
        ours, theirs = group.mark(group.students), group.autograde(group.students)
    what = f"marking {size} hand-ins of one function, against nbgrader"
    yield Row(what, ours, theirs, floor=1, goal=2, unit="s")


def whole_sheet(size=60):
    with class_of(size + 1, [*ANSWERED, *CODE, PROOF]) as group:
        *punctual, late = group.students
        for student, label in zip(punctual[:2], CODE[1:3], strict=True):
            group.add_endless_loop(student, label)
        first, theirs = group.mark(punctual), group.autograde(punctual)
        what = f"marking {size} hand-ins of four functions, with two endless loops"
        yield Row(f"{what}, against nbgrader", first, theirs, goal=1, unit="s")
        for what, students in ("nothing changed", punctual), ("one late file", [late]):
            what = f"marking them again with {what}, against the first time"
            yield Row(what, group.mark(students), first, floor=6, unit="s")


def growth(size=120):
    def cost(size):
        with class_of(size, [*ANSWERED, CODE[0], PROOF], share_coding=0.1) as group:
            return with_memory(lambda: group.mark(group.students))

    (few, little), (many, much) = cost(size), cost(10 * size)
    what = f"marking {10 * size:,} hand-ins, against {size}"
    yield Row(what, many, few, floor=12, unit="s", at_most=True)
    yield Row(f"memory in {what}", much, little, floor=1.5, unit="MB", at_most=True)


def marking():
    bring_up_to_date()
    for rows in one_function, whole_sheet, growth:
        yield from rows()
