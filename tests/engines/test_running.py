"""Run, Stop and Check in Firefox and WebKit."""

import pytest

from book_runtime.files import read_picture
from tests.engines.page import Bench
from tests.support.photographs import photograph, save_sideways

LOSS = "chapters/04-loss"
SOFTMAX = "def softmax(s): return np.exp(s - np.logaddexp.reduce(s, -1, keepdims=True))"


def test_a_cell_runs_and_reads_a_photograph_and_an_exercise_is_checked(visit, tmp_path):
    page = visit(LOSS)
    cell, starter = Bench.cell(page, "load"), Bench.starter(page, "write-softmax")
    assert cell.press("run") == "done"
    cell.type("import reader_core as rc; len(rc.load_optdigits()[0])")
    assert (cell.press("run"), cell.text("output").strip()) == ("done", "3823")

    save_sideways(photograph([[0, 0], [1, 0], [0.3, 1]]), photo := tmp_path / "p.jpg")
    page.click(f"{cell.box} .own-files summary")
    page.find(f'{cell.box} [data-role="files"]').send_keys(str(photo))
    assert "kept only" not in page.text(f"{cell.box} .own-files li")
    cell.type("from book_runtime.files import *; print(read_picture('p.jpg')[110].mean())")
    assert cell.press("run") == "done", cell.text("output")
    assert float(cell.text("output")) == pytest.approx(read_picture(photo)[110].mean(), abs=2)

    assert starter.press("check") == "failed"
    assert "Expected" in starter.text("output")
    starter.type(SOFTMAX)
    assert starter.press("check") == "passed", starter.text("output")
    assert page.find("#write-softmax").get_attribute("data-state") == "right"


def test_from_disk_the_buttons_say_how_to_serve_the_book(visit):
    page = visit(LOSS, from_disk=True)
    cell, starter = Bench.cell(page, "load"), Bench.starter(page, "write-softmax")
    starter.click("edit")
    starter.type(SOFTMAX)
    for bench, role in (starter, "check"), (cell, "run"):
        bench.click(role)
        assert "python -m http.server" in bench.text("status")
