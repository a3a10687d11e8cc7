"""Experiments have editors, and an editor suits a phone."""

from playwright.sync_api import expect

from tests.support.hosting import CHAPTERS, built, source_of
from tests.support.saved_work import answer, kept
from tests.support.workbench import Bench


def test_every_experiment_has_an_editor():
    counts = {page: source_of(page).count(":kind: experiment") for page in CHAPTERS}
    assert any(counts.values())
    for chapter in filter(counts.get, counts):
        experiments = built(chapter).select('.exercise:-soup-contains("experiment ·")')
        assert sum(bool(x.select('[data-role="edit"]')) for x in experiments) == counts[chapter]


def test_an_experiment_is_run_and_kept_but_not_marked(visit):
    page = visit("chapters/12-lambda")
    bench, exercise = (
        Bench.experiment(page, "shuffled-pixels"),
        page.locator("#shuffled-pixels"),
    )
    bench.role("edit").click()
    code = "print(rc.mistakes(rc.fit(train).theta, test))"
    count = bench.run(code).strip()
    expect(bench.role("check")).to_have_count(0)
    assert kept(page) == {"code/shuffled-pixels": {"text": code}}
    answer(page, "answer/shuffled-pixels/count", count)
    expect(exercise).to_have_attribute("data-progress", "solved")
    page.emulate_media(media="print")
    expect(bench.box).to_be_hidden()


def test_on_a_phone_the_editor_wraps_and_its_buttons_suit_a_thumb(visit):
    page = visit("chapters/04-loss", width=360, from_disk=True)
    bench = Bench.starter(page, "write-loss")
    bench.role("edit").click()
    bench.type("mine = 1")
    bench.role("reset").click()
    bench.type("total = " + " + ".join(["a_long_name"] * 12))
    assert bench.box.locator(".cm-scroller").evaluate("it => it.scrollWidth <= it.clientWidth")
    boxes = [button.bounding_box() for button in bench.controls.locator("button:visible").all()]
    assert [box["y"] for box in boxes] == [boxes[0]["y"]] * 5
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44


def test_a_cell_can_be_linked_to(visit):
    page = visit("chapters/04-loss", "#cell-product")
    expect(Bench.cell(page, "product").box.locator("pre").first).to_be_in_viewport()
