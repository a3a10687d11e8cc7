"""Marking a class, from a zip to the table, through the command that teachers run."""

from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from book.homework.page_scripts import ask
from book.homework.problems import problems_of
from tests.support.classroom import command, hand_in, rows_of, write_sheet
from tests.support.hosting import ROOT

from .measure import Row, timed
from .publishing import build

STUDENTS = 120
ANSWERED = ["three-scores", "two-drops", "mean-loss", "gradient-by-hand", "down-a-parabola"]
CODE = ["write-softmax", "write-gradient", "write-check", "write-descent"]
ENDLESS = "while True:\n    pass"


def work_of(student, sheet, problems, rng, share_wrong, loop):
    """A student's texts, and the total that they should earn."""
    texts, total = {"proof/convex-regions": "Both leads are positive. " * 20}, 0
    places = ask(
        "variantFor", [(student, sheet.id, x.label, len(x.versions)) for x in problems]
    )
    for problem, place in zip(problems, places, strict=True):
        is_right = rng.random() > share_wrong
        if task := problem.code:
            solution = f"# {student}\n{task.check.solution}"
            slip = solution.replace("return ", rng.choice(["return 2 * ", "return oops + "]))
            is_endless = not is_right and rng.random() < 0.01 / share_wrong
            texts[f"code/{task.label}"] = loop if is_endless else solution if is_right else slip
        for asked, key in zip(problem.questions, problem.versions[place].keys, strict=True):
            reply = str(key.get("choice", key.get("value"))) if is_right else "123456"
            texts[f"answer/{problem.label}/{asked['variable']}"] = reply
        total += is_right and not problem.has_proof
    return texts, total


def marking_time(share_wrong, loops_differ):
    rng = np.random.default_rng(0)
    with TemporaryDirectory() as name:
        folder, totals, loops = Path(name), {}, 0
        sheet = write_sheet(folder, [*ANSWERED, *CODE, "convex-regions"])
        problems = problems_of(sheet)
        with ZipFile(folder / "class.zip", "w", ZIP_DEFLATED) as archive:
            for student in map(str, range(20270001, 20270001 + STUDENTS)):
                loop = f"# {student}\n" * loops_differ + ENDLESS
                texts, totals[student] = work_of(
                    student, sheet, problems, rng, share_wrong, loop
                )
                archive.writestr(f"{student}/work.json", hand_in(sheet, student, texts))
                loops += [*texts.values()].count(loop)
        # As the nox session does, it first brings the book up to date.
        time, _ = timed(lambda: (build(ROOT), command("mark", sheet, "class.zip", "marks.csv")))
        assert {
            x["student"]: float(x["total"]) for x in rows_of(folder / "marks.csv")
        } == totals
    return time / 1000, loops


def marking():
    """The same code is run only once, and each loop that is new has the machine to itself."""
    for differ, targets in (False, {"floor": 1}), (True, {"goal": 1}):
        seconds, loops = marking_time(0.3, differ)
        what = f"marking {STUDENTS} hand-ins, 30% wrong, with {loops} endless loops"
        what += f" {'that all differ' if differ else 'that are alike'}, against five minutes"
        yield Row(what, seconds, 300, unit="s", at_most=True, **targets)
