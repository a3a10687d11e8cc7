"""Run all of a chapter's cells, figures too, as its notebook would after a student's edits."""

import re

import matplotlib.pyplot as plt

from book_runtime.pictures import UNDRAWN
from tests.support.code_exercises import blocks
from tests.support.hosting import source_of


def cells_of(chapter):
    """Each cell's name, if it has one, and its code."""
    for block in blocks(source_of(chapter), "code-cell"):
        name = re.search(r"(?m)^:name: (\S+)", block)
        yield name and name[1], re.sub(r"(?m)\A( ?ipython3\n)?(:.*\n)*", "", block)


def run_changed(chapter, changes, wanted=lambda name, code: True):
    """Return the names that the cells leave. Each change is made in one place alone."""
    cells, names = [*cells_of(chapter)], dict(UNDRAWN)
    for old, new in changes.items():
        at = next((n for n, (_, code) in enumerate(cells) if old in code), None)
        assert at is not None, f"{chapter} has no {old}"
        cells[at] = cells[at][0], cells[at][1].replace(old, new, 1)
    plt.switch_backend("template")  # which draws nothing
    with plt.rc_context():
        for name, code in cells:
            if wanted(name, code):
                exec(compile(code, f"<{name or code[:60]}>", "exec"), names)
            plt.close("all")
    return names
