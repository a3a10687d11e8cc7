"""Try other numbers, in the book."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect


class Drops:
    def __init__(self, page):
        self.box = page.locator("#two-drops")
        self.answer = self.role("answer").first
        self.feedback = self.role("feedback").first

    def role(self, name):
        return self.box.locator(f'[data-role="{name}"]')

    def numbers(self):
        words = self.box.locator("p", has_text="Three readers").text_content()
        return [float(each) for each in re.findall(r"0\.\d+", words)]

    def reply(self, text):
        self.answer.fill(text)
        self.answer.press("Enter")

    def other(self, number):
        self.role("other-numbers").click()
        expect(self.role("practice")).to_contain_text(f"Set {number} of")


@pytest.mark.parametrize("from_disk", [False, True])
def test_other_numbers_have_their_own_keys_and_slips(visit, from_disk):
    drops = Drops(visit("chapters/04-loss", from_disk=from_disk))
    seen = [drops.numbers()]
    assert seen == [[0.9, 0.5, 0.01]]
    for number in range(1, 4):
        drops.other(number)
        p = drops.numbers()
        assert p not in seen
        seen.append(p)
        expect(drops.answer).to_have_value("")
        drops.reply(f"{-np.log10(p[0]):.3f}")
        expect(drops.feedback).to_contain_text("base-10")
        expect(drops.box).to_have_attribute("data-state", "wrong")
        drops.reply(f"{-np.log(p[0]):.3f}")
        expect(drops.box).to_have_attribute("data-state", "right")
        expect(drops.box.locator("fieldset")).to_contain_text(f"From {p[1]} to {p[2]}")
        expect(drops.box.locator("+ .solution")).to_contain_text(f"{-np.log(p[2]):.3f}")


def test_practice_leaves_saved_answers_alone(visit):
    page = visit("chapters/04-loss")
    drops = Drops(page)
    drops.reply("0.105")
    drops.role("answer").last.check()
    saved = page.evaluate("({...localStorage})")
    drops.other(1)
    drops.reply("7")
    drops.role("answer").nth(3).check()
    assert page.evaluate("({...localStorage})") == saved
    for leave in drops.role("first-numbers").click, page.reload:
        leave()
        assert drops.numbers() == [0.9, 0.5, 0.01]
        expect(drops.answer).to_have_value("0.105")
        expect(drops.role("answer").last).to_be_checked()
        expect(drops.box).to_have_attribute("data-state", "right")
        drops.other(2 if leave != page.reload else 1)
    drops.role("first-numbers").click()
    drops.reply("0.2")
    expect(drops.box).to_have_attribute("data-state", "wrong")


def test_a_formula_changes_with_its_numbers(visit):
    exercise = visit("chapters/14-hidden-layer").locator("#network-by-hand")
    exercise.locator('[data-role="other-numbers"]').click()
    expect(exercise).to_have_attribute("data-practice", "")
    tables, image = (
        np.array(re.findall(r"-?\d+", tex), dtype=int)
        for tex in exercise.locator(".drawn annotation").all_text_contents()
    )
    a, u, b, w = np.split(tables, [2, 6, 8])
    scores = b + w.reshape(2, 2) @ np.maximum(0, a + u.reshape(2, 2) @ image)
    exercise.locator('[data-role="answer"]').first.fill(str(scores[1]))
    exercise.locator('[data-role="check"]').first.click()
    expect(exercise).to_have_attribute("data-state", "right")
