"""Answer boxes in Firefox and WebKit."""

import pytest
from selenium.webdriver import Keys

QUESTION = '[data-question="two-drops/at_half"]'


@pytest.mark.parametrize("from_disk", [False, True], ids=["served", "from disk"])
def test_an_answer_is_marked_and_kept(visit, from_disk):
    page = visit("chapters/04-loss", from_disk=from_disk)
    for reply, words in [("0.301", "base-10"), ("abc", "cannot read"), ("ln(2)", "Right")]:
        page.type(f'{QUESTION} [data-role="answer"]', reply + Keys.ENTER)
        assert words in page.text(f'{QUESTION} [data-role="feedback"]')
    page.driver.refresh()
    assert page.find(QUESTION).get_attribute("data-state") == "right"


def test_other_numbers_come_and_go(visit):
    page = visit("chapters/04-loss")
    page.click('#two-drops [data-role="other-numbers"]')
    page.find("#two-drops[data-practice]")
    p = page.text(f"{QUESTION} .drawn")
    page.type(f'{QUESTION} [data-role="answer"]', f"-ln({p}){Keys.ENTER}")
    assert page.find(QUESTION).get_attribute("data-state") == "right"
    page.click('#two-drops [data-role="first-numbers"]')
    assert page.text(f"{QUESTION} .drawn") == "0.5" != p
