"""Every cell and every solution, in the page's Python. test_python.py presses buttons."""

import re
from decimal import Decimal

import numpy as np
import pytest

from tests.support.code_exercises import CODE_EXERCISES, blocks
from tests.support.hosting import NOTEBOOKS, built, source_of

NEEDS_SCIKIT_LEARN = {"load-digits", "scikit-learn", "free-biases", "pipeline"}
NOISY = {"shrink", "fair-race", "digits", "last-layer", "renumbered", "teach-filters"}
NOISY |= {
    "shuffled",
    "too-long",
    "bias-variance",
    "rungs-table",
    "when-slid",
    "own-layer",
    "the-final-test",
    "fool",
}
NOISY |= {"one-letter", "longer"}
# The benchmark teaches chapter 20's top reader in full, in the page, and checks its result.
LONG, SHORT = "epochs=8, seed=seed", "epochs=1, seed=seed"
DECIMAL = re.compile(r"(-?\d+\.\d+(?:e[+-]\d+)?)")
START = """async () => {
  const files = {};
  for (const { path, type } of await (await fetch("manifest.json")).json()) {
    const content = await (await fetch(`../../${path}`)).arrayBuffer();
    files[path.split("/").at(-1)] = new Blob([content], { type });
  }
  const worker = new Worker(URL.createObjectURL(files["python-worker.js"]), { type: "module" });
  window.ask = (request) => new Promise((done) => {
    let printed = "";
    worker.onmessage = ({ data }) => {
      if (data.kind === "end" || data.kind === "ready") done([data.outcome, printed]);
      else if (data.kind !== "status") printed += data.text ?? data.advice ?? "";
    };
    worker.postMessage(request);
  });
  await ask(files);
}"""
SHORT_WALK = """
import reader_core as rc
from reader_core import network as nn
layers = nn.Convolution(1, 2), nn.Convolution(2, 3), nn.MaxPool(), nn.ReLU(), nn.Dense(48, 10)
last = next(nn.train(nn.Network(*layers), rc.load_optdigits()[0][:640], augment=nn.distort))
print(*last.theta)
"""


@pytest.fixture(scope="session")
def python(browser, site):
    """Send a request to the book's worker; return how it ended, and what it printed."""
    with browser.new_page() as page:
        page.goto(f"{site}/_static/python/manifest.json")
        page.evaluate(START)
        yield lambda **request: page.evaluate("(request) => ask(request)", request)


def assert_same_output(got, shown):
    """Words and whole numbers must match exactly, and decimals but for rounding."""
    ours, theirs = (DECIMAL.split(" ".join(text.split())) for text in (got, shown))
    assert ours[::2] == theirs[::2]
    for our, their in zip(map(Decimal, ours[1::2]), map(Decimal, theirs[1::2]), strict=True):
        last_digit = Decimal(10) ** their.as_tuple().exponent
        assert abs(our - their) <= last_digit, (got, shown)


def assert_like_output(got, shown):
    """A long walk in float32 does not repeat, but a count ends within about its own root."""
    ours, theirs = (
        re.split(r"(\d+(?:\.\d+)?)", " ".join(text.split())) for text in (got, shown)
    )
    assert ours[::2] == theirs[::2]
    for our, their in zip(map(Decimal, ours[1::2]), map(Decimal, theirs[1::2]), strict=True):
        last_digit = Decimal(10) ** their.as_tuple().exponent
        noise = (their * last_digit).sqrt() + last_digit
        assert abs(our - their) <= noise, (got, shown)


def ends_of_the_walk(text):
    first, *_, last = re.findall(r"J +\S+", text)
    return f"{first} {last}"


@pytest.mark.parametrize("chapter", NOTEBOOKS)
def test_every_cell_prints_what_the_book_shows_and_every_solution_passes(python, chapter):
    page, cells, is_cut_short = built(chapter), [], False
    for controls in page.select('[data-work^="cell/"]'):
        name = controls["data-work"].rpartition("/")[2]
        code = controls.parent.pre.text.rstrip()
        is_cut_short |= LONG in code
        cells.append({"name": name, "code": code.replace(LONG, SHORT)})
        outcome, got = python(action="run", cells=cells)
        assert outcome == "done", got
        cell = controls.find_parent(class_="cell")
        shown = "".join(pre.text for pre in cell.select(".cell_output pre"))
        if name == "newton-steps":
            # The way down shows the rounding of float32 products. Its two ends do not.
            got, shown = map(ends_of_the_walk, (got, shown))
        if name == "fair-race":  # its last two columns take steps that are too long, on purpose
            got, shown = (re.sub(r"(?m)( +\d+){2}$", "", text) for text in (got, shown))
        if not is_cut_short:
            (assert_like_output if name in NOISY else assert_same_output)(got, shown)
    named = re.findall(r"(?m)^:name: (\S+)", "\n".join(blocks(source_of(chapter), "code-cell")))
    assert [x["name"] for x in cells] == [x for x in named if x not in NEEDS_SCIKIT_LEARN] != []

    for label, exercise in CODE_EXERCISES.items():
        if exercise.chapter == chapter:
            examples = page.select_one(f"#{label} [data-examples]")["data-examples"]
            result = python(action="check", code=exercise.solution, examples=examples)
            assert result == ["passed", ""], label


def test_a_short_walk_is_the_same_in_the_page(python, capsys):
    exec(SHORT_WALK, {})
    here, there = capsys.readouterr().out, python(action="try", code=SHORT_WALK)[1]
    np.testing.assert_allclose(*(np.array(x.split(), float) for x in (there, here)), atol=1e-4)
