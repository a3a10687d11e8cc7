"""Answer boxes, which need neither Python nor a server."""

import pytest
from playwright.sync_api import expect

from tests.support.hosting import CHAPTERS

LOSS, PENALTY, TESTING = "chapters/04-loss", "chapters/05-penalty", "chapters/06-testing"

# For each box: what is typed, the state that follows, and words of the feedback.
# answers/verdict.test.ts tries many more replies, without a browser.
REPLIES = {
    (LOSS, "at_half"): [
        ("0,693", "right", "Right: 0.693"),
        ("-np.log(0.5)", "right", "Right: 0.6931472"),
        ("0.301", "wrong", "base-10"),
        ("−0.693", "wrong", "sign"),
        ("0.69", "wrong", "too few digits. Give it to 3 decimal places"),
        ("", "unreadable", "Give an answer"),
        ("<b>1</b>", "unreadable", "“<b>1</b>”"),
    ],
    (PENALTY, "c"): [
        ("c = 1/3823", "right", "Right"),
        ("0.00026", "wrong", "3 significant figures"),
    ],
    (TESTING, "needed"): [
        ("47,500", "right", "Right: 47500"),
        ("47499.99999999999", "right", "Right: 47500"),
        ("47499.9999", "wrong", "Not 47499.9999. The answer is a whole number"),
        ("47501", "wrong", "Try again"),
    ],
}

TRY_EVERY_BOX = """() => [...document.querySelectorAll("div.question")].map((question) => {
  const part = (role) => question.querySelector(`[data-role="${role}"]`);
  const key = JSON.parse(question.dataset.key);
  const verdicts = [key, ...key.slips].map(({ value }) => {
    part("answer").value = value.toExponential(9);
    part("check").click();
    return [question.closest(".exercise").dataset.state, part("feedback").textContent];
  });
  return [key, question.querySelector("label").textContent, verdicts];
})"""


def reply(question, text):
    """Type text and press Enter; return the exercise's state and the feedback."""
    box = question.locator('[data-role="answer"]')
    box.fill(text)
    box.press("Enter")
    state = question.evaluate("box => box.closest('.exercise').dataset.state")
    return state, question.locator('[data-role="feedback"]').text_content()


@pytest.mark.parametrize(("chapter", "variable"), REPLIES)
def test_numbers_are_read_as_people_type_them(visit, chapter, variable):
    page = visit(chapter, from_disk=True)
    question = page.locator(f'[data-question$="/{variable}"]')
    for text, state, words in REPLIES[chapter, variable]:
        got_state, feedback = reply(question, text)
        assert (got_state, words in feedback) == (state, True), (text, feedback)
    expect(question.locator('[data-role="feedback"] *')).to_have_count(0)


def test_every_box_takes_its_key_and_explains_its_slips(visit):
    page, boxes = visit("index", from_disk=True), 0
    base = page.url.removesuffix("index.html")
    for chapter in CHAPTERS:
        page.goto(f"{base}{chapter}.html")
        for key, label, (right, *slipped) in page.evaluate(TRY_EVERY_BOX):
            assert key["precision"] in label
            assert right[0] == "right"
            for slip, (state, feedback) in zip(key["slips"], slipped, strict=True):
                hint = next(x["hint"] for x in key["slips"] if x["value"] == slip["value"])
                assert (state, feedback.endswith(hint)) == ("wrong", True), feedback
            boxes += 1
    assert boxes


def test_an_exercise_is_solved_when_all_its_parts_are_right(visit):
    page = visit(LOSS)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    exercise = page.locator("#two-drops")
    for question, text in zip(
        exercise.locator("div.question").all(), ["0.105", "0.693", "4.605"], strict=True
    ):
        assert reply(question, text)[0] == "right"
    expect(exercise).to_have_attribute("data-progress", "begun")

    exercise.get_by_label("From 0.9 to 0.5").check()
    exercise.locator("fieldset").get_by_role("button", name="Check").click()
    expect(exercise).to_have_attribute("data-state", "wrong")
    exercise.get_by_label("From 0.9 to 0.5").press("ArrowDown")
    expect(exercise.locator('fieldset [data-role="feedback"]')).to_be_empty()
    page.keyboard.press("Enter")
    expect(exercise).to_have_attribute("data-state", "right")
    expect(exercise.locator(".badge-line")).to_contain_text("solved")
    assert [
        url for url in requests if "python" in url.split("_static")[-1] or "workbench" in url
    ] == []


@pytest.mark.parametrize("scripts", [True, False], ids=["printed", "scripts off"])
def test_controls_are_hidden_where_they_cannot_work(visit, scripts):
    page = visit(LOSS, java_script_enabled=scripts)
    page.emulate_media(media="print" if scripts else "screen")
    controls = ":is(.work-button, .feedback, .code-controls, .own-tick)"
    assert page.locator(controls).count()
    assert page.locator(f"{controls}:visible").count() == 0


@pytest.mark.parametrize(("name", "script"), [(LOSS, "work"), ("exercises", "progress")])
def test_nothing_moves_when_the_script_arrives(visit, name, script):
    page = visit(name, width=360)
    height = "document.fonts.ready.then(() => document.querySelector('article').offsetHeight)"
    with_script = page.evaluate(height)
    page.route(f"**/book/{script}.js*", lambda route: route.fulfill(body=""))
    with page.expect_response(f"**/book/{script}.js*"):
        page.reload()
    assert page.evaluate(height) == with_script
