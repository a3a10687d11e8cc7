"""nbgrader's ``autograde``, on the code that a class handed in."""

import base64
import os
import pickle
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from book_runtime.prelude import PRELUDE
from tests.support.hosting import ROOT

from .measure import CORES, timed

PYTHON = os.environ.get("NBGRADER_PYTHON", sys.executable)
SETTINGS = """\
c.ExecutePreprocessor.timeout = {seconds}
c.ClearSolutions.enforce_metadata = False
"""
# It makes the marker's calls, and as there the solution's results are worked out beforehand.
TEST = """\
import base64, io, pickle

class Unpacker(pickle.Unpickler):
    def persistent_load(self, name):
        return globals()[name.removeprefix("own ")]

for parcel, expected in {cases!r}:
    call = Unpacker(io.BytesIO(base64.b64decode(parcel))).load()
    result = globals()[call.task.name](*call.args, **call.options)
    assert np.allclose(result, pickle.loads(base64.b64decode(expected)))
"""


def cell(source, id, is_test=False):
    kind = {"grade": is_test, "solution": not is_test, "locked": is_test, "task": False}
    facts = {**kind, "grade_id": id, "schema_version": 3} | ({"points": 1} if is_test else {})
    return new_code_cell(source, metadata={"nbgrader": facts})


def write_notebook(folder, tests, texts):
    cells = [new_code_cell(PRELUDE)]
    for label, test in tests.items():
        cells += [cell(texts[f"code/{label}"], label), cell(test, f"test-{label}", True)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    (folder / "week").mkdir(parents=True)
    notebook = new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, folder / "week/sheet.ipynb")


def nbgrader(course, *words):
    paths = os.pathsep.join([str(ROOT), str(ROOT / "docs/_runtime")])
    programs = os.pathsep.join([os.path.dirname(PYTHON), os.environ["PATH"]])
    done = subprocess.run(
        [PYTHON, "-m", "nbgrader", *words, "week"],
        cwd=course,
        env={**os.environ, "PATH": programs, "PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise RuntimeError(done.stderr)


def totals_in(course):
    query = """
        SELECT student_id, sum(auto_score) FROM grade
        JOIN submitted_notebook AS notebook ON notebook.id = grade.notebook_id
        JOIN submitted_assignment AS work ON work.id = notebook.assignment_id
        GROUP BY student_id
    """
    with closing(sqlite3.connect(course / "gradebook.db")) as base:
        return dict(base.execute(query))


def autograde(folder, tasks, work, seconds):
    """The seconds taken, and each student's points. Each core gets a course of its own."""
    tests = {}
    for task in tasks:
        cases = [
            (x.parcel, base64.b64encode(pickle.dumps(x.case.expected))) for x in task.recorded
        ]
        tests[task.label] = TEST.format(cases=cases)
    solutions = {f"code/{task.label}": task.check.solution for task in tasks}
    courses = [folder / f"course-{core}" for core in range(CORES)]
    for course in courses:
        write_notebook(course / "source", tests, solutions)
        (course / "nbgrader_config.py").write_text(SETTINGS.format(seconds=int(seconds)))
    for place, (student, texts) in enumerate(work.items()):
        write_notebook(courses[place % CORES] / "submitted" / student, tests, texts)

    def in_each(command):
        with ThreadPoolExecutor(CORES) as threads:
            return [*threads.map(lambda course: nbgrader(course, command), courses)]

    in_each("generate_assignment")
    time, _ = timed(lambda: in_each("autograde"))
    return time / 1000, {x: n for course in courses for x, n in totals_in(course).items()}
