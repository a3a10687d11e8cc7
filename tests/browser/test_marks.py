"""A mark belongs to the text and the check that earned it."""

from playwright.sync_api import expect

from tests.support.code_exercises import CODE_EXERCISES
from tests.support.saved_work import another_tab, keep, kept
from tests.support.workbench import Bench

LOSS, LABEL = "chapters/04-loss", "write-softmax"
NAME, SOLUTION = f"code/{LABEL}", CODE_EXERCISES[LABEL].solution


def test_a_mark_on_code_follows_its_text_and_its_check(visit, site):
    page = visit(LOSS)
    exercise, starter = page.locator(f"#{LABEL}"), Bench.starter(page, LABEL)
    row = another_tab(page, site, "exercises").locator(f"#listed-{LABEL}")
    other = Bench.starter(another_tab(page, site, LOSS), LABEL)

    def expect_unchecked():
        expect(starter.status).to_contain_text("not yet checked")
        expect(exercise).to_have_attribute("data-progress", "begun")
        assert exercise.get_attribute("data-state") is None
        expect(row).to_have_attribute("data-progress", "begun")

    held = []
    page.route("**/*.wasm", lambda route: held.append(route), times=1)
    with page.expect_request("**/*.wasm"):  # Python is fetched as soon as an editor opens
        starter.role("edit").click()
    starter.start(SOLUTION)
    starter.type("pass")
    held[0].continue_()
    starter.outcome()
    expect_unchecked()

    assert starter.press("check") == "failed"
    expect(other.status).to_contain_text("failed its last check")
    other.page.reload()
    expect(other.status).to_contain_text("failed its last check")

    starter.run(SOLUTION)
    expect(row).to_contain_text("solved")
    earned = kept(page)[NAME]
    starter.role("reset").click()
    expect(row).not_to_contain_text("solved")
    starter.role("undo").click()
    expect(row).to_contain_text("solved")

    assert starter.press("check") == "passed"
    other.role("edit").click()
    other.type("pass")
    expect_unchecked()
    other.page.close()

    keep(page, {NAME: earned | {"text": "pass"}})
    expect_unchecked()
    keep(page, {NAME: earned})
    expect(starter.status).to_contain_text("passed its check")

    def change_the_check(route):
        text = route.fetch().text().replace('data-examples="', 'data-examples=" ')
        route.fulfill(body=text.replace("examples&quot;: &quot;", "examples&quot;: &quot; "))

    page.context.route("**/*.html", change_the_check)
    page.reload()
    row.page.reload()
    expect_unchecked()
    assert kept(page)[NAME] == earned


def test_the_list_marks_an_answer_by_the_present_key(visit):
    page, name = visit("exercises"), "answer/shuffled-labels/outcome"
    row = page.locator("#listed-shuffled-labels")
    keep(page, {name: {"text": "both", "mark": "right"}})
    expect(row).to_have_attribute("data-progress", "begun")
    keep(page, {name: {"text": "memorises", "mark": "right"}})
    expect(row).to_have_attribute("data-progress", "solved")
