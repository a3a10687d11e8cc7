"""The laboratory, as a student uses it."""

import json
import re
from contextlib import chdir

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.figure_controls import choose, shown
from tests.support.saved_work import another_tab, keep, kept
from tests.support.workbench import PATIENCE


class Lab:
    def __init__(self, page):
        self.page, self.box = page, page.locator("#fig-lab")
        self.status = self.role("status")

    def role(self, name):
        return self.box.locator(f'[data-role="{name}"]')

    def press(self, name):
        self.box.get_by_role("button", name=name, exact=True).click()

    def type(self, name, text):
        self.box.get_by_role("textbox", name=name, exact=True).fill(text)

    def says(self, words):
        expect(self.status).to_contain_text(words, timeout=PATIENCE)

    def epoch(self):
        return int(shown(self.box, "epoch"))

    def reaches(self, epoch):
        expect(self.box.locator('[data-value="epoch"]')).to_have_text(
            str(epoch), timeout=PATIENCE
        )

    def keep(self, label, *points):
        self.role("surface").scroll_into_view_if_needed()
        box, mouse = self.role("surface").bounding_box(), self.page.mouse
        places = [
            (box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in points
        ]
        mouse.move(*places[0])
        mouse.down()
        for place in places[1:]:
            mouse.move(*place, steps=4)
        mouse.up()
        self.press(f"Keep as a {label}")


SEVEN = (0.2, 0.2), (0.8, 0.2), (0.4, 0.9)


def test_a_run_can_be_stepped_paused_resumed_tested_and_repeated(visit, capsys):
    lab = Lab(visit("laboratory"))
    lab.type("epochs", " 60 ")
    lab.type("step size", "0,005")
    lab.press("One epoch")
    lab.says("Run 1 is paused")
    assert lab.epoch() == 0
    lab.press("One epoch")
    lab.reaches(1)
    lab.press("Resume")
    lab.says("is running")
    lab.press("Pause")
    lab.role("test").dblclick()
    expect(lab.role("tested")).to_contain_text("once", timeout=PATIENCE)
    assert 1 < lab.epoch() < 60
    assert f"at epoch {lab.epoch()}:" in lab.role("tested").text_content()
    paused = lab.epoch()
    lab.press("One epoch")
    lab.reaches(paused + 1)
    expect(lab.role("tested")).to_contain_text("once")
    lab.press("Resume")
    lab.says("Run 1 has finished")
    lab.press("One epoch")
    lab.says("Run 1 has finished, and gone on to epoch 61")

    exec(lab.role("code").text_content(), {})
    epoch, count = map(int, capsys.readouterr().out.splitlines()[-1].split())
    assert epoch == lab.epoch() == 61
    assert count == pytest.approx(
        int(shown(lab.box, "validation mistakes").split("/")[0]), abs=5
    )

    lab.press("Diverge")
    lab.says("Run 2 diverged")
    expect(lab.status).to_contain_text("step size 0.004")
    expect(lab.box.locator(".lab-runs li")).to_have_count(3)
    assert lab.box.locator(".chart").first.locator(".curve[d*=L]").count() == 3
    lab.press("Open the test set")
    expect(lab.role("tested")).to_contain_text("twice")

    expect(lab.page).to_have_url(re.compile(r"lab\.method=SGD"))
    lab.page.reload()
    expect(lab.box.get_by_role("textbox", name="step size")).to_have_value("0.004")
    expect(lab.role("tested")).to_contain_text("twice")
    lab.says("Run 2 diverged")
    lab.press("#1")
    assert lab.epoch() == 61
    expect(lab.box.get_by_role("textbox", name="step size")).to_have_value("0.005")


def test_at_the_limit_no_run_is_dropped_and_any_can_be_removed(visit, site):
    lab = Lab(visit("laboratory"))
    run = {"settings": {"epochs": 1}, "state": "finished", "code": ""}
    run |= {"sizes": {"training": 9, "validation": 9}, "points": [[0, 9, 8, 8], [1, 5, 2, 3]]}
    texts = [json.dumps(run | {"began": n, "number": n}) for n in range(1, 51)]
    keep(lab.page, {f"run/{n}": {"text": text} for n, text in enumerate(texts)})
    lab.says("The limit is 50")
    expect(lab.role("start")).to_be_disabled()
    expect(lab.box.locator(".chart").first.locator(".curve")).to_have_count(5)

    Lab(another_tab(lab.page, site, "laboratory")).press("Remove run 7")
    expect(lab.role("start")).to_be_enabled()
    lab.box.get_by_role("button", name="Remove run 50").dblclick()
    assert len(kept(lab.page)) == 48
    lab.press("Bring back run 50")
    lab.says("Run 50 has finished")


def test_starting_again_in_the_middle_leaves_one_run_going(visit):
    lab = Lab(visit("laboratory", "?lab.epochs=1000"))
    lab.role("start").dblclick()
    lab.says("Run 1 is running")
    lab.page.wait_for_function("document.querySelector('[data-value=epoch]').textContent > 1")
    lab.press("Start")  # the very run that is going
    choose(lab.box, "convolutional")
    lab.says("Start again to use the new settings")
    lab.type("epochs", "2")
    lab.press("Start")
    lab.says("Run 2 has finished")
    assert lab.epoch() == 2
    expect(lab.box.locator(".lab-weights canvas")).to_have_count(16)
    expect(lab.role("prediction")).to_have_text("3")

    lab.type("epochs", "1000")
    lab.press("Start")
    lab.page.wait_for_function("document.querySelector('[data-value=epoch]').textContent > 2")
    lab.press("Remove run 3")
    lab.says("Run 2 has finished")
    lab.page.reload()
    assert len(kept(lab.page)) == 2


def test_own_digits_are_saved_exported_downloaded_and_learnt(visit, tmp_path, capsys):
    lab = Lab(visit("laboratory"))
    lab.press("Keep as a 3")
    expect(lab.box).to_contain_text("Draw a digit first")
    lab.keep(7, *SEVEN)
    lab.keep(1, (0.1, 0.5), (0.5, 0.1), (0.9, 0.5), (0.1, 0.5))  # nobody else's 1
    lab.press("Remove this 7")
    lab.press("Undo removal")
    lab.page.reload()
    own = lab.box.locator('[data-value="own digits"]')
    expect(own).to_contain_text("1 of your 2")
    lab.type("epochs", "8")
    lab.type("copies of yours", "30")
    lab.press("Start")
    lab.says("has finished")
    expect(own).to_have_text("It reads 2 of your 2 rightly.")
    assert shown(lab.box, "training mistakes").endswith("/3118")

    with lab.page.expect_download() as download:
        lab.press("Download them")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert np.loadtxt(file, delimiter=",")[:, 64].tolist() == [1, 7]
    with chdir(tmp_path):
        exec(lab.role("code").text_content(), names := {})
    assert len(names["taught"]) == 3118

    lab.page.goto(lab.page.url.partition("laboratory")[0] + "exercises.html")
    with lab.page.expect_download() as download:
        lab.page.locator('[data-role="export"]').click()
    names = json.loads(download.value.path().read_text())["entries"]
    assert [name.partition("/")[0] for name in names] == ["digit", "digit", "run"]
    expect(lab.page.locator('[data-role="orphans"]')).to_be_empty()


def test_what_cannot_be_run_is_refused_before_python_is_loaded(visit):
    lab = Lab(visit("laboratory", "?lab.units=99999&lab.seed=%3Cb%3Ex&lab.reader=other"))
    faults = lab.page.locator("#lab-faults")
    expect(faults).to_have_text("“units” must be from 1 to 256. “seed” needs a number.")
    lab.role("start").click(force=True)
    lab.box.get_by_role("textbox", name="units").press("Enter")
    lab.says("Run 0 was made with the book")
    loaded = lab.page.evaluate(
        "performance.getEntriesByType('resource').map(each => each.name)"
    )
    assert not any("_static/python" in url for url in loaded)


def test_from_disk_or_without_scripts_it_shows_a_finished_run(visit):
    lab = Lab(visit("laboratory", from_disk=True))
    lab.says("For a live one")
    assert lab.epoch() == 20
    lab.keep(7, *SEVEN)
    expect(lab.box.locator('[data-value="own digits"]')).to_contain_text("of your 1")

    page = visit("laboratory", java_script_enabled=False)
    expect(page.locator("#fig-usual-run svg")).to_be_visible()
    expect(page.locator("#fig-lab")).to_contain_text("For a live one")
