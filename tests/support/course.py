"""A teacher's folder, marked in this process, so that a test can play many runs quickly."""

import dataclasses
import json
import shutil
from contextlib import nullcontext
from functools import cache

from bs4 import BeautifulSoup

from book.homework import code_marking, page_scripts, term
from book.homework.code_task import CodeTask
from book.homework.problems import problems_of
from book_runtime.marker import Check
from tests.support.classroom import ThisPython, hand_in, put, rows_of, save_rows, write_sheet

ANSWER, PROOF, CODE, BOTH = LABELS = "one-answer", "convex-regions", "write-loss", "raw-pixels"
ASK, ASKED = page_scripts.ask, {}


def ask_once(function, calls):
    keys = [json.dumps([function, call]) for call in calls]
    new = {key: call for key, call in zip(keys, calls, strict=True) if key not in ASKED}
    ASKED.update(zip(new, ASK(function, [*new.values()]), strict=True))
    return [ASKED[key] for key in keys]


@cache
def task(factor):
    return CodeTask(
        CODE, "", Check(["f"], f"def f(x): return {factor} * x", ["f(1)"], [], []), []
    )


def moodle(account, name="work.json"):
    return f"Some One_{account}_assignsubmission_file/{name}"


def mark_here(monkeypatch, problems):
    monkeypatch.setattr(term, "problems_of", problems)
    monkeypatch.setattr(page_scripts, "ask", ask_once)
    monkeypatch.setattr(code_marking, "sandbox", lambda: nullcontext(ThisPython()))
    monkeypatch.setattr(code_marking, "MOST_BROWSERS", 1)


class Course:
    """The sheet has an answer, a proof, some code, and some code with an explanation."""

    problems = None

    def __init__(self, folder, monkeypatch):
        self.folder, self.table, self.factor = folder, folder / "marks.csv", 2
        self.sheet = write_sheet(folder, LABELS, points={PROOF: 4, BOTH: 2})
        Course.problems = Course.problems or problems_of(self.sheet)
        mark_here(monkeypatch, self.mended)

    def mended(self, sheet):
        return [
            dataclasses.replace(
                x, code=x.code and task(self.factor), points=sheet.points[x.label]
            )
            for x in self.problems
        ]

    def work(self, name, proof="Since", factor=2, is_right=True, explanation="", **more):
        (answer,) = self.problems[0].answer_names
        code = f"def f(x): return x * {factor}"
        texts = {answer: str(self.problems[0].versions[0].keys[0]["value"] + (not is_right))}
        texts |= {f"proof/{PROOF}": proof, f"code/{CODE}": code, f"code/{BOTH}": code}
        texts |= {} if explanation is None else {f"proof/{BOTH}": explanation}
        return hand_in(self.sheet, name, texts, **more)

    def mark(self, files=None, **brought):
        shutil.rmtree(box := self.folder / "in", ignore_errors=True)
        box.mkdir()
        places, brought = term.Places(self.table), term.Brought(**brought)
        self.outcome = term.mark(self.sheet, put(box, files or {}), places, brought)
        return self.rows()

    def rows(self):
        return {row["account"] or row["student"]: row for row in rows_of(self.table)}

    def type(self, changes, **form):
        rows = self.rows()
        save_rows(
            self.table, [rows.get(x, {}) | changes.get(x, {}) for x in rows | changes], **form
        )

    def page(self, row):
        file = self.folder / "marks-feedback" / row["feedback"]
        return " ".join(BeautifulSoup(file.read_bytes(), "html.parser").main.text.split())

    def outputs(self):
        files = [self.table, *self.folder.glob("marks-*.html"), *self.folder.glob("*k/*.html")]
        return {file.name: file.read_bytes() for file in files if file.exists()}
