"""Run, Stop and Check in Firefox and WebKit."""

from tests.engines.page import Bench

LOSS = "chapters/04-loss"
SOFTMAX = "def softmax(s): return np.exp(s - np.logaddexp.reduce(s, -1, keepdims=True))"


def test_a_cell_runs_and_an_exercise_is_checked(visit):
    page = visit(LOSS)
    cell, starter = Bench.cell(page, "load"), Bench.starter(page, "write-softmax")
    assert cell.press("run") == "done"
    cell.type("import reader_core as rc; len(rc.load_optdigits()[0])")
    assert (cell.press("run"), cell.text("output").strip()) == ("done", "3823")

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
