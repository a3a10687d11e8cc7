"""Random terms, played against a plain account of what each student is owed."""

import errno
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from book.homework import outputs, record
from tests.support.classroom import save_rows
from tests.support.course import ANSWER, CODE, PROOF, Course, moodle

pytestmark = pytest.mark.slow

POINTS = {ANSWER: 1, PROOF: 4, CODE: 1}
NAMES = ["Ann Lee", "00412345", "李 明", "王 芳"]
PATHS = {  # by account, or by name where there is none
    "71": lambda n: moodle(71),
    "72": lambda n: moodle(72),
    "881": lambda n: f"leeann_881_{5000 + n}_work.json",
    "Zoë": lambda n: f"by email/{n}.json",
}
FORMS = [(",", "utf-8-sig"), (";", "cp1252"), (",", "cp1252"), ("\t", "utf-16")]
BREAKS = {
    "running code": (record.Record, "add_verdict"),
    "writing": (outputs, "fsync"),
    "replacing": (Path, "replace"),
}
pick = st.sampled_from
WORK = st.tuples(pick([*PATHS]), pick(NAMES), pick("PQ"), pick([2, 3]), st.booleans())
MARK = st.tuples(pick([*PATHS]), pick([*POINTS]), pick([0, 0.25, 0.5, 1, None]))
WEEK = st.fixed_dictionaries(
    {
        "typed": st.lists(MARK, max_size=4),
        "form": pick(FORMS),
        "in_old_copy": st.booleans(),
        "loses_table": pick([False, False, False, True]),
        "solution": pick([2, 2, 3]),
        "arrivals": st.lists(WORK, max_size=3, unique_by=lambda work: work[0]),
        "break": pick([None, None, *BREAKS]),
    }
)


class Owed:
    def __init__(self):
        self.names, self.work, self.given = {}, {}, {}

    def mark(self, who, label, solution):
        text = self.work[who][label]
        given = {x: n for (w, at, x), n in self.given.items() if (w, at) == (who, label)}
        if given or label == PROOF:
            return given.get(text)
        return float(text if label == ANSWER else text == solution)


def type_marks(course, owed, week, copy):
    """``copy`` is the table that the teacher has open, and the work that it was written for."""
    rows, work = copy
    edited = {who: dict(row) for who, row in rows.items()}
    typed = {(who, label): share for who, label, share in week["typed"] if who in rows}
    for (who, label), share in typed.items():
        edited[who][label] = cell = "" if share is None else f"{share * POINTS[label]:g}"
        if cell != rows[who][label]:
            owed.given[key := (who, label, work[who][label])] = float(cell or 0)
            if not cell:
                del owed.given[key]
    save_rows(course.table, [*edited.values()][::-1], *week["form"])


def mark_with_a_break(course, files, place):
    def fail(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = course.outputs()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(*BREAKS[place], fail)
        try:
            course.mark(files)
        except OSError:
            assert course.outputs() == before


@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(st.lists(WEEK, min_size=3, max_size=6))
def test_no_mark_is_lost_or_misplaced(tmp_path_factory, weeks):
    with pytest.MonkeyPatch.context() as patch:
        course, owed, copies = Course(tmp_path_factory.mktemp("term"), patch), Owed(), []
        for number, week in enumerate(weeks):
            if copies and week["loses_table"]:
                course.table.unlink()
            elif copies:
                type_marks(course, owed, week, copies[0 if week["in_old_copy"] else -1])
            course.factor, files = week["solution"], {}
            first = [] if copies else [("71", "Ann Lee", "P", 2, True)]
            for who, name, proof, factor, is_right in week["arrivals"] or first:
                owed.names[who] = name = name if who.isdigit() else who
                owed.work[who] = {ANSWER: is_right, PROOF: proof, CODE: factor}
                work = course.work(name, proof, factor, is_right, time=f"2027-01-1{number}")
                files[PATHS[who](number)] = work
            if week["break"]:
                mark_with_a_break(course, files, week["break"])
            rows = course.mark(files)
            copies.append((rows, dict(owed.work)))

            assert {who: row["student"] for who, row in rows.items()} == owed.names
            assert len([*course.folder.glob("marks-feedback/*")]) == len(rows)
            for who, row in rows.items():
                marks = {label: owed.mark(who, label, course.factor) for label in POINTS}
                assert {x: float(row[x]) if row[x] else None for x in POINTS} == marks
                total = sum(filter(None, marks.values())) + (
                    owed.work[who][CODE] == course.factor
                )
                assert float(row["total"]) == total
                assert f"{owed.names[who]} {total:g} of 8 points" in course.page(row)
