"""One pass over the data: the gradient, and reading images."""

from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

import reader_core as rc

from . import problems
from .measure import Row, race


def gradient():
    train, _ = rc.load_optdigits()
    theta = rc.fit(train).theta
    walk = rc.descend(train, steps=10**9)
    next(walk)  # The start was computed at the call.
    bare, both, step = race(
        lambda: (theta @ train.inputs.T) @ train.inputs,
        lambda: rc.objective_and_gradient(theta, train),
        lambda: next(walk),
        patience=3000,
        rounds=10,
    )
    for what, time in ("`objective_and_gradient`", both), ("a step of `descend`", step):
        yield Row(f"{what}, against its two matrix products", time, bare, 1.3, at_most=True)


def reading():
    train, _ = rc.load_optdigits()
    model = LogisticRegression(solver="newton-cg").fit(train.images, train.labels)
    theta = np.column_stack([model.intercept_, model.coef_])
    for n in 1, 100_000:
        yield from read(model, theta, *problems.digits(n))


def read(model, theta, images, labels):
    data = rc.Dataset(images, labels, n_classes=10)
    pairs = {
        "`predict` against `predict`": (
            partial(rc.predict, theta, images),
            partial(model.predict, images),
        ),
        "`losses` against `log_loss` of `predict_proba`": (
            lambda: rc.losses(theta, data).mean(),
            lambda: log_loss(labels, model.predict_proba(images), labels=model.classes_),
        ),
        "`mistakes` against `predict` and a count": (
            partial(rc.mistakes, theta, data),
            lambda: np.count_nonzero(model.predict(images) != labels),
        ),
    }
    for what, (ours, theirs) in pairs.items():
        np.testing.assert_allclose(ours(), theirs())
        yield Row(f"{what}, N = {len(data):,}", *race(ours, theirs, rounds=3), 2)
