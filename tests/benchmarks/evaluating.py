"""One pass over the data: the gradient, and reading images."""

from functools import partial

import numpy as np
from sklearn._loss import HalfMultinomialLoss
from sklearn.linear_model import LogisticRegression
from sklearn.linear_model._linear_loss import LinearModelLoss
from sklearn.metrics import log_loss

import reader_core as rc

from . import problems
from .measure import Row, race


def their_objective_and_gradient(theta, data, order):
    """Return a call of the function that scikit-learn's solvers minimise: J / N."""
    loss = LinearModelLoss(HalfMultinomialLoss(n_classes=data.n_classes), fit_intercept=False)
    return partial(
        loss.loss_gradient,
        np.asfortranarray(theta),
        np.array(data.inputs, order=order),
        data.labels.astype(float),
        l2_reg_strength=1 / len(data),
    )


def gradient():
    """Both sides are given data that they have already checked and laid out."""
    train, _ = rc.load_optdigits()
    theta = rc.fit(train).theta / 2  # Away from the minimum, so the gradients can be compared.
    ours = partial(rc.objective_and_gradient, theta, train)
    peers = [their_objective_and_gradient(theta, train, order) for order in "CF"]
    for mine, mean in zip(ours(), peers[0](), strict=True):
        np.testing.assert_allclose(mine, len(train) * mean, atol=1e-9)
    mine, bare, *theirs = race(ours, lambda: (theta @ train.inputs.T) @ train.inputs, *peers)
    what = "`objective_and_gradient` against"
    yield Row(f"{what} `LinearModelLoss.loss_gradient`", mine, min(theirs), floor=0.7, goal=1)
    yield Row(f"{what} its two matrix products", mine, bare, at_most=True)


def reading():
    train, _ = rc.load_optdigits()
    model = LogisticRegression(solver="newton-cg").fit(train.images, train.labels)
    theta = np.column_stack([model.intercept_, model.coef_])
    for n in 1, 100_000:
        yield from read(model, theta, *problems.digits(n))


def read(model, theta, images, labels):
    """scikit-learn checks its input in each call, so our time includes the Dataset."""
    dataset = partial(rc.Dataset, images, labels, n_classes=10)
    pairs = {
        "`predict` against `predict`": (
            partial(rc.predict, theta, images),
            partial(model.predict, images),
        ),
        "`losses` against `log_loss` of `predict_proba`": (
            lambda: rc.losses(theta, dataset()).mean(),
            lambda: log_loss(labels, model.predict_proba(images), labels=model.classes_),
        ),
        "`mistakes` against `predict` and a count": (
            lambda: rc.mistakes(theta, dataset()),
            lambda: np.count_nonzero(model.predict(images) != labels),
        ),
    }
    for what, (ours, theirs) in pairs.items():
        np.testing.assert_allclose(ours(), theirs())
        yield Row(f"{what}, N = {len(images):,}", *race(ours, theirs, rounds=3))
