"""Search lands on the passage."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.hosting import source_of

FIRST_TWO = """(queries) => queries.map((query) => {
  const box = document.querySelector(".search-again input");
  box.value = query;
  box.dispatchEvent(new Event("input"));
  const links = [...document.querySelectorAll("#search-results a")];
  return links.slice(0, 2).map((link) => link.hash.slice(1));
})"""
WANTED = {
    "LogSumExp": "defined-log-sum-exp",
    "regularization": "defined-regularisation",
    "over-fitting": "defined-overfitting",
    "minibatches": "defined-mini-batch",
    "what is a logit?": "defined-logits",
    "newton method": "defined-newton-s-method",
    "rc.fit": "reader_core.fit",
    "check_gradient": "reader_core.check_gradient",
    "rc.load_optdigits()": "reader_core.load_optdigits",
    "nn.Adam": "reader_core.network.Adam",
    "model.predict": "reader_core.network.Network.predict",
    "np.argmax": "defined-argmax",
    "CNN": "defined-convolutional-neural-network",
    "MLP": "defined-multilayer-perceptron",
    "autograd": "defined-automatic-differentiation",
    "intercept": "defined-bias",
    "exercise 4.2": "write-softmax",
    "two drops": "two-drops",
    "Kullback-Leibler": "the-cost-of-believing-the-wrong-thing",
    "softargmax": "soft-versions-of-hard-things",
    "hyperplane": "ten-regions",
    "preconditioner": "the-preconditioner",
}


def misspellings(term):
    middle = max(re.finditer(r"[a-z]{3,}", term), key=lambda word: len(word[0])).end() - 2
    start, letter, end = term[:middle], term[middle], term[middle + 1 :]
    yield start + end
    yield f"{start}q{end}"
    yield start + letter * 2 + end
    yield start[:-1] + letter + start[-1] + end


def test_the_passage_that_teaches_a_term_is_among_the_first_two(visit):
    wanted = dict(WANTED)
    terms = re.findall(r"(?m)^(\S.*)\n  \S", source_of("reference/glossary"))
    assert terms
    for term in terms:
        forms = [term, term.upper(), re.sub("[-–]", " ", term), re.sub("[-– ]", "", term)]
        forms += [term.replace(" ", "-"), term.replace("isation", "ization")]
        # A slip in a very short word is as likely to be another word.
        forms += misspellings(term) if len(term) > 5 else []
        wanted |= dict.fromkeys(
            forms, "defined-" + re.sub(r"\W+", "-", term.lower().replace("–", ""))
        )
    found = visit("search", from_disk=True).evaluate(FIRST_TWO, list(wanted))
    pairs = zip(wanted.items(), found, strict=True)
    assert {query: got for (query, place), got in pairs if place not in got} == {}


@pytest.mark.parametrize("from_disk", [False, True])
def test_a_result_marks_the_words_and_opens_at_them(visit, from_disk):
    page = visit("search", "?q=nothing", from_disk=from_disk, width=360)
    for query, word in ("regularization", "regularisation"), ("svd ink", "ink"):
        page.get_by_label("Words to find").fill(query)
        result = page.locator("#search-results li").first
        expect(result.locator("p mark", has_text=word).first).to_be_visible()
        result.get_by_role("link").click()
        expect(page).to_have_url(re.compile(r"chapters/[\w-]+\.html#[\w-]+$"))
        expect(page.locator("article mark").first).to_be_in_viewport()
        page.go_back()
        expect(page.get_by_label("Words to find")).to_have_value(query)


def test_a_query_stays_text_and_no_solution_is_given_away(visit):
    page = visit("search", "?q=<img src=x onerror=alert(1)>")
    expect(page.get_by_role("status")).to_contain_text("not in the book")
    assert "beyond rescue" in source_of("chapters/04-loss")
    page.get_by_label("Words to find").fill("beyond rescue")
    expect(page.locator("#search-results li")).to_have_count(0)
