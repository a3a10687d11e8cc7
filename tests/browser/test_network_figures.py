"""Part III's figures show the networks that the chapters' cells teach."""

from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from myst_nb.core.read import read_myst_markdown_notebook
from scipy.signal import correlate2d
from threadpoolctl import threadpool_limits

import reader_core as rc
from reader_core import network as nn
from tests.support.figure_controls import assert_shows, choose, shown, slide
from tests.support.hosting import source_of

TRAIN, TEST = rc.load_optdigits()
THETA = rc.fit(TRAIN).theta


def after_cells(chapter, *names):
    cells = read_myst_markdown_notebook(source_of(f"chapters/{chapter}")).cells
    code, scope = {cell.metadata.get("name"): cell.source for cell in cells}, {}
    with threadpool_limits(1):  # as in the build, so that the rounding is the same
        exec("\n".join(code[name] for name in ["load", *names]), scope)
    return SimpleNamespace(**scope)


def assert_near(figure, values, slack=0.02):
    """The page has each weight to three places."""
    for name, value in values.items():
        assert float(shown(figure, name)) == pytest.approx(value, abs=slack), name


def network_bars(model, theta, image):
    return {f"p{k}": p for k, p in enumerate(model.probabilities(theta, image))}


def test_optimisers(work):
    figure, model = work("optimisers"), nn.Network(nn.Dense(64, 10))
    slide(figure, "batch size", "3,823")
    slide(figure, "β", "0.9")
    runs = [
        ("SGD", nn.SGD(), 4e-4),
        ("momentum", nn.Momentum(), 4e-4),
        ("Adam", nn.Adam(), 0.05),
    ]
    for name, method, size in runs:
        options = {"method": method, "shrink": False, "start": np.zeros(650)}
        *_, last = nn.train(model, TRAIN, 15, len(TRAIN), size, **options)
        assert_near(
            figure, {name: rc.objective(last.theta, TRAIN) - rc.objective(THETA, TRAIN)}, 0.6
        )


def test_folds(work):
    figure, cells = work("folds"), after_cells("14-hidden-layer", "plane", "two-units")
    slide(figure, "ringed image", "5")
    heights = [cells.small.objective(walk[-1], cells.plane, 0.05) for walk in cells.walks]
    for run, seed in ("unlucky", np.argmax(heights)), ("lucky", np.argmin(heights)):
        choose(figure, run)
        for epoch in 3, 40:
            slide(figure, "epoch", str(epoch))
            theta = cells.walks[seed][epoch]
            p = cells.small.probabilities(theta, cells.plane.images[5])[1]
            assert_near(
                figure, {"mistakes": cells.small.mistakes(theta, cells.plane), "its p of 1": p}
            )


def test_hidden_units(work):
    figure, cells = work("hidden-units"), after_cells("14-hidden-layer", "digits")
    images = cells.validation.images
    image = images[cells.model.probabilities(cells.theta, images)[:, 8].argmax()]
    sums = cells.model.tables(cells.theta)[0] @ [1, *image]
    choose(figure, "image 8: 8")
    for unit in sums.argmax(), sums.argmin():
        slide(figure, "unit", str(unit))
        assert_near(figure, {"h": max(0, sums[unit])})
    assert_near(figure, network_bars(cells.model, cells.theta, image))


def test_backward(work):
    figure, cells = work("backward"), after_cells("15-backpropagation")
    _, slope = cells.model.objective_and_gradient(cells.theta, TRAIN[5], lam=0)
    sums = cells.first @ TRAIN.inputs[5]
    choose(figure, f"image 5: {TRAIN.labels[5]}")
    for unit in sums.argmax(), sums.argmin():
        slide(figure, "of unit", str(unit))
        bias_slope = cells.model.tables(slope)[0][unit, 0]
        assert_shows(figure, {"u": sums[unit], "h": max(0, sums[unit])})
        assert_near(figure, {"rᵘ": bias_slope}, 0.0006)
    slide(figure, "step", "1")
    assert shown(figure, "h") == shown(figure, "rᵘ") == "?"


def test_filters(work):
    figure, cells = work("filters"), after_cells("16-neighbours", "teach-filters")
    table = cells.filters.tables(cells.thetas["filters"])[0]
    strongest = table[[np.linalg.norm(table[:, 1:], axis=1).argmax()]]
    image = cells.taught.images[cells.taught.labels == 5][0]
    choose(figure, "learnt filter 0")
    slide(figure, "digit", "5")
    for place, (row, column) in ("3, 2", (3, 2)), ("0, 7", (0, 7)):
        slide(figure, "place", place)
        u = strongest[0, 0] + correlate2d(
            image.reshape(8, 8), strongest[0, 1:].reshape(3, 3), "same"
        )
        pooled = u.reshape(4, 2, 4, 2).max(axis=(1, 3)).clip(0)[row // 2, column // 2]
        assert_near(figure, {"map": u[row, column]})
        assert_near(figure, {"pooled": pooled}, 0.06)
        slide(figure, "weight", "−1.5")
        strongest[0, 5] = -1.5


@cache
def final_reader():
    with threadpool_limits(1):
        return nn.fit_digits(TRAIN, seed=0)


def test_ladder(work):
    figure = work("ladder")
    image = TEST.images[rc.probabilities(THETA, TEST.images)[:, 9].argmax()].reshape(8, 8)
    image = np.pad(image, [(0, 0), (0, 2)])[:, 2:].ravel()
    choose(figure, "image 9: 9")
    slide(figure, "slide", "−2")
    model, theta = final_reader()
    for name, p in (
        ("linear", rc.probabilities(THETA, image)),
        ("more filters", model.probabilities(theta, image)),
    ):
        assert_near(figure, {name: p.max(), f"{name} reads": p.argmax()})


def test_fooling(work):
    figure, (model, theta) = work("fooling"), final_reader()
    reading, held = figure.locator('[data-role="prediction"]'), TEST
    choose(figure, "image 7: 7")
    for target in "0123456789":
        slide(figure, "aim for", target)
        assert reading.text_content() == target
    length = float(shown(figure, "length"))
    choose(figure, "random")
    assert (reading.text_content(), float(shown(figure, "length"))) == (
        "7",
        pytest.approx(length, rel=0.1),
    )
    slide(figure, "amount", "0%")
    assert_near(figure, network_bars(model, theta, held.images[held.labels == 7][0]))


def test_tape(work):
    figure, label = work("tape"), TRAIN.labels[5]
    choose(figure, f"image 5: {label}")
    s = rc.scores(THETA, TRAIN.images[5])
    p = rc.softmax(s)[label]
    slide(figure, "step", "11")
    assert shown(figure, "from e") == "?"
    assert_shows(figure, {"together": -1, "loss = g − c": -np.log(p), "m = max s": s.max()})
    slide(figure, "step", "14")
    assert_shows(figure, {"from e": p, "together": p - 1, "residual of m = max s": 0})


def test_next_letter(work):
    figure = work("next-letter")
    cells = after_cells("20-next-letter", "split", "one-letter", "longer", "embedding")
    figure.get_by_label("The start of the text").fill("<b>The Gr")
    slide(figure, "temperature", "0.7")
    codes = [cells.alphabet.index(letter) for letter in "he gr"]
    for name, (window, model, theta) in cells.readers.items():
        choose(figure, name)
        p = rc.softmax(model.scores(theta.round(2), codes[-window:]) / 0.7)
        letter, chance = figure.locator('[data-value="likeliest"]').text_content().split()
        assert letter.replace("_", " ") == cells.alphabet[p.argmax()]
        assert float(chance) == pytest.approx(p.max(), abs=0.02)
    figure.get_by_role("button", name="Draw again").click()
    written = figure.locator('[data-role="written"]').text_content()
    words, known = written[9:].split(), set(cells.text.split())
    assert (written[:9], len(written)) == (" b the gr", 109)
    assert sum(word in known for word in words) > len(words) / 2
