"""Work each figure, and hold the numbers on screen equal to the package's."""

from itertools import islice

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, precision_score, recall_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict

import reader_core as rc
from reader_core.estimator import ReaderClassifier
from tests.support.figure_controls import assert_shows, choose, shown, slide

TRAIN, TEST = rc.load_optdigits()
THETA = rc.fit(TRAIN).theta
FOUR = TRAIN.images[3]


def bars(theta, image):
    return {f"p{k}": p for k, p in enumerate(rc.probabilities(theta, image))}


def assert_pictures_follow(figure, theta):
    """Positive weights are drawn teal and negative ones plum, in the right places."""
    greenness = figure.locator(".weight-pictures canvas").evaluate_all(
        """(all) => all.map((canvas) => Array.from({length: 64}, (_, j) => {
          const cell = canvas.width / 8, [x, y] = [(j % 8) * cell, (j >> 3) * cell];
          const [red, green] = canvas.getContext("2d").getImageData(x, y, 1, 1).data;
          return green - red; }))"""
    )
    weights = theta[:, 1:]
    strong = np.abs(weights) > 0.2 * np.abs(weights).max()
    assert np.array_equal(np.sign(greenness)[strong], np.sign(weights)[strong])


def test_pad(work):
    figure = work("pad")
    choose(figure, "image 8: 8")
    clearest = TEST.images[rc.probabilities(THETA, TEST.images)[:, 8].argmax()]
    assert_shows(figure, bars(THETA, clearest))
    assert figure.locator('[data-role="prediction"]').text_content() == "8"


def test_dot_product(work):
    figure = work("dot-product")
    choose(figure, "image 6: 5")
    for k in range(10):
        choose(figure, str(k))
        score = rc.scores(THETA, TRAIN.images[6])[k]
        assert_shows(figure, {"= score": score, "+ bias": THETA[k, 0]})
    figure.get_by_role("slider", name="products").press("ArrowRight")
    product = THETA[9, 1 + 45] * TRAIN.images[6, 45]
    assert figure.locator(".term").last.text_content() == f"≈ {product:.2f}".replace("-", "−")


def test_two_spaces(work):
    figure = work("two-spaces")
    slide(figure, "weight", "−1.0")
    taught = THETA.copy()
    taught[4, 1 + 44] -= 1
    assert_shows(figure, bars(taught, FOUR))
    assert shown(figure, "Image space") == "x is held still"

    figure.get_by_role("slider", name="The image").press("ArrowLeft")
    slide(figure, "ink", "0.50")
    inked = FOUR.copy()
    inked[43] = 0.5
    assert_shows(figure, bars(THETA, inked))
    assert shown(figure, "Image space") == "x has moved by 0.50"
    assert shown(figure, "Reader space") == "Θ is held still"


def test_staircase(work):
    figure = work("staircase")
    choose(figure, "8")
    slide(figure, "change", "−0.80")
    moved = THETA.copy()
    moved[8, 0] -= 0.8
    values = {"mistakes": rc.mistakes(moved, TRAIN), "loss": rc.losses(moved, TRAIN).sum()}
    assert_shows(figure, values)


@pytest.mark.parametrize("t", [0, 0.5])
def test_scaling(work, t):
    figure = work("scaling")
    choose(figure, "a mistake")
    slide(figure, "t", f"{t:.2f}")
    theta = t * THETA
    values = {"mistakes": rc.mistakes(theta, TRAIN), "loss": rc.losses(theta, TRAIN).sum()}
    assert_shows(figure, {**values, **bars(theta, FOUR), "read as": rc.predict(theta, FOUR)})
    chart = figure.locator(".chart").first
    label = chart.get_by_text(f"{values['mistakes']:,} ").bounding_box()
    assert chart.locator(".dot").bounding_box()["y"] == pytest.approx(
        label["y"], abs=label["height"] * 1.5
    )


def test_one_loss(work):
    figure = work("one-loss")
    losses = rc.losses(THETA, TRAIN)
    wrong = np.flatnonzero(rc.predict(THETA, TRAIN.images) != TRAIN.labels)

    def assert_on(n):
        values = {"loss": losses[n], "p of label": np.exp(-losses[n]), "label": TRAIN.labels[n]}
        assert_shows(figure, {**values, **bars(THETA, TRAIN.images[n]), "total": losses.sum()})

    figure.get_by_role("button", name="Next mistake").click()
    assert_on(wrong[wrong > 3][0])
    figure.get_by_role("button", name="The worst").click()
    assert_on(losses.argmax())
    for n in [3822, *np.random.default_rng(0).choice(np.flatnonzero(losses > 1e-3), 5)]:
        figure.get_by_role("spinbutton").fill(str(n))
        assert_on(n)


def test_common_shift(work):
    figure = work("common-shift")
    choose(figure, "all ink")
    slide(figure, "amount", "−1.50")
    shifted = THETA - 1.5 * np.append(0, np.ones(64))
    scores = {f"score {k}": score for k, score in enumerate(rc.scores(shifted, FOUR))}
    values = {"penalty": rc.penalty(shifted), "loss": rc.losses(THETA, TRAIN).sum()}
    assert_shows(figure, {**values, **scores, **bars(THETA, FOUR)})
    assert_pictures_follow(figure, shifted)


def test_objective_line(work):
    figure = work("objective-line")
    assert shown(figure, "least at t") == "1.00"
    slide(figure, "λ", "2")
    slide(figure, "t", "0.60")
    theta = 0.6 * THETA
    least = min(np.arange(30, 60) / 50, key=lambda t: rc.objective(t * THETA, TRAIN, 2))
    values = {"+ penalty": rc.penalty(theta, 2), "= J": rc.objective(theta, TRAIN, 2)}
    assert_shows(figure, {**values, "least at t": least})


@pytest.mark.parametrize(("name", "data"), [("training", TRAIN), ("test", TEST)])
def test_confusion(work, name, data):
    figure = work("confusion")
    choose(figure, name)
    counts = confusion_matrix(data.labels, rc.predict(THETA, data.images))
    cells = [int(text.replace("·", "0")) for text in figure.locator("td").all_text_contents()]
    assert cells == counts.ravel().tolist()
    figure.get_by_role("gridcell", name="1 read as 7").click()
    figure.page.keyboard.press("ArrowRight")
    values = {"in this cell": counts[1, 8], "mistakes in the set": rc.mistakes(THETA, data)}
    assert_shows(figure, values)
    assert figure.get_by_role("img", name="1 read as 8").count() == min(counts[1, 8], 12)


@pytest.mark.parametrize("rule", ["hard", "soft"])
def test_perceptron(work, rule):
    figure = work("perceptron")
    choose(figure, rule)
    slide(figure, "update", "7")
    before, after = islice(rc.perceptron(TRAIN, soft=rule == "soft"), 5, 7)
    shares = (after.theta - before.theta)[:, 0]
    assert_shows(figure, {f"share of the image just added {k}": shares[k] for k in range(10)})
    values = {"image": after.row, "label": TRAIN.labels[after.row], "guess": after.guess}
    assert_shows(figure, values)
    assert_pictures_follow(figure, after.theta)


def test_simplex(work):
    figure = work("simplex")
    slide(figure, "sharpness", "3")
    slide(figure, "score for 4", "6.2")
    s = rc.scores(THETA, FOUR)[[1, 4, 9]].round(1)
    s[1] = 6.2
    assert_shows(
        figure, dict(zip(["p of 1", "p of 4", "p of 9"], rc.softmax(3 * s), strict=True))
    )
    assert_shows(figure, {"hard winner": 4, "log-sum-exp": np.logaddexp.reduce(3 * s) / 3})


def test_image_gradient(work):
    figure = work("image-gradient")
    choose(figure, "image 6: 5")
    zero, star = (rc.gradient(theta, TRAIN[6:7], lam=0) for theta in (0 * THETA, THETA))
    assert_shows(figure, {"the zero reader": np.linalg.norm(zero), "Θ⋆": np.linalg.norm(star)})
    assert_pictures_follow(figure, np.vstack([zero, star]))


def test_descent(work):
    figure = work("descent")
    choose(figure, "0.001")
    slide(figure, "step", "50")
    *_, last = rc.descend(TRAIN, step_size=0.001, steps=50)
    assert_shows(figure, {"J": last.objective, "mistakes": rc.mistakes(last.theta, TRAIN)})
    assert_pictures_follow(figure, last.theta)
    figure.get_by_role("button", name="Play").click()
    figure.locator('[aria-valuetext="100"]').wait_for()
    slide(figure, "step", "0")
    assert_shows(figure, {"J": rc.objective(0 * THETA, TRAIN)})


def test_valley(work):
    figure = work("valley")
    slide(figure, "step size", "0.0005")
    slide(figure, "steps", "0")
    start = float(shown(figure, "J, descent"))
    assert float(shown(figure, "J, Newton")) == start
    slide(figure, "steps", "5")
    least = rc.objective(THETA, TRAIN)
    assert_shows(figure, {"J, Newton": least, "least J": least})
    assert least + 10 < float(shown(figure, "J, descent")) < start


def test_lambda(work):
    figure = work("lambda")
    slide(figure, "λ", "10")
    theta = rc.fit(TRAIN, 10).theta
    folds = [np.arange(len(TRAIN)) % 5 == k for k in range(5)]
    held_out = sum(rc.mistakes(rc.fit(TRAIN[~f], 10).theta, TRAIN[f]) for f in folds)
    assert_shows(figure, {"training": rc.mistakes(theta, TRAIN), "validation": held_out})
    assert_pictures_follow(figure, theta)


def test_learning(work):
    figure = work("learning")
    slide(figure, "nudges", "30")
    *_, last = rc.descend(TRAIN, steps=30)
    assert (
        shown(figure, "read correctly")
        == f"{1 - rc.mistakes(last.theta, TRAIN) / len(TRAIN):.1%}"
    )
    assert_pictures_follow(figure, last.theta)


def test_hops(work):
    figure = work("hops")
    slide(figure, "step size", "0.47")
    a = 1
    for _ in range(8):
        a -= 0.47 * 4 * a
    assert_shows(figure, {"factor": 1 - 0.47 * 4, "a after 8 steps": a})


def test_the_soft_and_gentle_perceptrons_open_by_sharing_the_blame(work):
    figure = work("perceptron")
    for rule, strength in [("soft", 1), ("gentle", 0.1)]:
        choose(figure, rule)
        shares = strength * (np.eye(10)[TRAIN.labels[0]] - 0.1)
        assert_shows(
            figure, {f"share of the image just added {k}": shares[k] for k in range(10)}
        )
        assert figure.locator(".marked").count() == 10


def test_threshold(work):
    figure, fold = work("threshold"), np.arange(len(TRAIN)) % 5
    p = cross_val_predict(
        ReaderClassifier(0.1),
        TRAIN.images,
        TRAIN.labels,
        cv=PredefinedSplit(fold),
        method="predict_proba",
    )
    for digit, threshold in (8, "0.90"), (3, "0.06"):
        slide(figure, "digit", str(digit))
        slide(figure, "threshold", threshold)
        pair = TRAIN.labels == digit, p[:, digit] >= float(threshold)
        (_, false), (missed, _) = confusion_matrix(*pair)
        shares = {"precision": precision_score(*pair), "recall": recall_score(*pair)}
        assert_shows(figure, {**shares, "false alarms": false, "missed": missed})
