"""Python in the page. It takes seconds to start, so each test asks several things of it."""

import re

from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.code_exercises import CODE_EXERCISES
from tests.support.curves import assert_labels_keep_apart_and_inside_at_any_width
from tests.support.workbench import PATIENCE, Bench

LOSS = "chapters/04-loss"
COUNT_COLOURS = """canvas => {
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
}"""
NOTE_STATUSES = """status => {
    window.statuses = [];
    const note = () => {
        const meter = status.parentElement.querySelector("progress:not([hidden])");
        statuses.push([status.textContent, meter?.value]);
    };
    new MutationObserver(note).observe(status.parentElement,
        {childList: true, attributes: true, subtree: true});
}"""


def test_the_first_click_loads_python_and_runs_the_cells_above(visit):
    page = visit(LOSS)
    loaded = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert any("book/work.js" in url for url in loaded)
    assert not any(re.search(r"_static/python|workbench|worker|\.whl", url) for url in loaded)

    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    cell = Bench.cell(page, "product")
    cell.status.evaluate(NOTE_STATUSES)
    assert cell.press("run") == "done"
    statuses = page.evaluate("statuses")
    shares = {share for words, share in statuses if re.search(r"\d MB", words)}
    assert (min(shares), max(shares), len(shares) > 2) == (0, 1, True)
    earlier = re.findall("“(.*?)”", "".join(dict.fromkeys(words for words, _ in statuses)))
    assert earlier == ["load", "add-up"]
    assert sum(url.endswith(".wasm") for url in requests) == 1

    assert cell.run("print(lowered)").endswith("'lowered' is not defined")  # a later cell's
    assert cell.run("theta_star[0, 0] += 9\ntheta_star[0, 0].round()") == "np.float64(9.0)\n"
    assert cell.press("run") == "done"
    expect(cell.output).to_have_text("np.float64(9.0)")
    later = Bench.cell(page, "two-routes")
    assert later.press("run") == "failed"  # it sees that edit
    cell.run("1 / 0")
    assert later.press("run") == "failed"
    later.output.get_by_role("link").click()
    expect(cell.controls).to_be_in_viewport()

    cell.editor.press("Escape")
    expect(cell.role("run")).to_be_focused()
    expect(cell.box.locator(".cell_output")).to_be_hidden()
    cell.role("reset").click()
    expect(cell.editor).to_contain_text("p_label[:4].prod()")
    expect(cell.box.locator(".cell_output")).to_be_visible()
    expect(cell.output).to_be_hidden()


def test_teaching_a_network_shows_its_progress_even_in_an_earlier_cell(visit):
    cell = Bench.cell(visit("chapters/14-hidden-layer"), "last-layer")
    cell.status.evaluate(NOTE_STATUSES)
    assert cell.press("run") == "done"
    shares = {
        share for words, share in cell.box.page.evaluate("statuses") if "“digits”" in words
    }
    assert {0.05, 0.5, 0.95} <= shares
    expect(cell.controls.locator("progress")).to_be_hidden()


def test_output_errors_and_stop(visit):
    page = visit(LOSS)
    cell, other = Bench.cell(page, "overflow"), Bench.cell(page, "load")
    cell.role("run").click()
    cell.role("stop").click()  # while Python is still loading
    assert cell.outcome() == "stopped"

    assert cell.run("print('<img src=x>')") == "<img src=x>\n"
    error = cell.run("def f():\n    rc.fit(train, lam=-1)\nf()")
    assert re.findall(r"File (.*), line (\d)", error) == [
        ('"<cell overflow>"', n) for n in "32"
    ]
    assert "rc.fit(train, lam=-1)" in error
    for _ in range(2):
        assert "Mean of empty slice" in cell.run("np.mean([])")
    assert (
        "step_size"
        in cell.run("for step in rc.descend(train[:9], step_size=1e9): pass").split("Error")[-1]
    )
    assert "no keyboard" in cell.run("input()")
    assert "RecursionError" in cell.run("def f(): f()\nf()")
    assert "call show_image" in cell.run("import matplotlib")

    cell.start("print('so far', end='')\nwhile True: pass")
    expect(cell.output).to_have_text("so far", timeout=PATIENCE)
    other.role("run").click()
    expect(other.status).to_contain_text("Waiting")
    page.context.set_offline(True)  # starting afresh downloads nothing
    assert (cell.press("stop"), other.outcome()) == ("stopped", "stopped")
    expect(cell.role("run")).to_be_focused()

    cell.start("while True: print('spam')")
    expect(cell.output).to_contain_text("cut off", timeout=PATIENCE)
    assert len(cell.output.locator("pre").text_content()) == 20_000
    assert cell.press("stop") == "stopped"
    assert cell.run("len(train)") == "3823\n"


def test_python_starts_afresh_after_a_failed_download_and_after_a_crash(visit):
    page = visit(LOSS)
    cell = Bench.cell(page, "overflow")
    page.route("**/*.wasm", lambda route: route.fulfill(status=503), times=1)
    assert cell.press("run") == "broken"
    expect(cell.status).to_contain_text("did not load")
    assert cell.press("run") == "done"
    cell.run("import os\nos.abort()")
    expect(cell.status).to_contain_text("crashed")
    assert cell.run("1 + 1") == "2\n"
    page.faults.clear()  # the browser and Pyodide report both on the console


def test_run_draws_curves_and_check_shows_the_call_that_failed(visit):
    page = visit(LOSS)
    exercise, starter = page.locator("#write-softmax"), Bench.starter(page, "write-softmax")
    assert starter.press("check") == "failed"
    solution = CODE_EXERCISES["write-softmax"].solution
    starter.run(solution.replace("max(axis=-1, keepdims=True)", "max()"))
    expect(exercise).to_have_attribute("data-state", "wrong")
    expect(starter.status).to_contain_text("Not yet: right on")
    expect(starter.output.locator("dd")).to_contain_text(
        ["softmax(np.array([[-2000.0", "0.8175745", "nan"]
    )

    assert "SyntaxError" in starter.run("def softmax(:")
    starter.type(solution + "\nprint(softmax(np.zeros(2)), len(test))")
    assert starter.press("try") == "done"
    expect(starter.output).to_have_text("[0.5 0.5] 1797")
    expect(exercise).to_have_attribute("data-progress", "begun")
    assert_labels_keep_apart_and_inside_at_any_width(page)
    starter.type(solution)
    assert starter.press("check") == "passed"
    page.reload()
    expect(exercise).to_have_attribute("data-state", "right")
    expect(exercise).to_have_attribute("data-progress", "solved")


PLACES_FOR_WORK = ".cell:has(.code-controls), .exercise, .your-work, .exercise-table"


def test_pictures_and_controls_suit_a_phone_and_a_screen_reader(visit, site):
    page = visit(LOSS, width=360, reduced_motion="reduce")
    cell = Bench.cell(page, "product")
    cell.press("run")
    cell.box.get_by_text("Keys and pictures").click()
    cell.run(cell.box.locator(".editor-help pre").text_content())
    expect(cell.output.get_by_role("img")).to_have_count(1 + 10 + 1)
    expect(cell.output.get_by_role("img", name="a 4")).to_be_visible()
    assert cell.output.locator(".curve").get_attribute("d").count("L") > 3
    assert cell.output.locator("canvas").first.evaluate(COUNT_COLOURS) > 5

    Bench.starter(page, "write-softmax").press("check")
    boxes = page.locator('#two-drops [type="text"]').all()
    for box, text in zip(boxes, ["0.105", "0.301", "x" * 99], strict=True):
        box.fill(text)
        box.press("Enter")
    for name in [None, "exercises"]:
        if name:
            page.goto(f"{site}/{name}.html")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        for theme in ["light", "dark"]:
            page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
            assert violations(page, PLACES_FOR_WORK) == []


def test_from_disk_the_button_says_how_to_serve_the_book(visit):
    page = visit(LOSS, from_disk=True)
    cell, starter = Bench.cell(page, "load"), Bench.starter(page, "write-loss")
    cell.role("run").click()
    starter.role("edit").click()
    starter.start("a = 1")
    for bench in cell, starter:
        expect(bench.status).to_contain_text("python -m http.server")
