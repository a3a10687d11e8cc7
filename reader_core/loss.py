"""Judging a reader: mistakes, losses, the penalty, J and its gradient."""

import numpy as np
from numpy.typing import ArrayLike

from ._validation import Floats, reader_and_lam
from .data import Dataset, reader_for
from .model import predict, softmax_and_losses


def mistakes(theta: ArrayLike, data: Dataset) -> int:
    """Count the images whose predicted class is not their label.

    >>> rc.mistakes(np.zeros((10, 65)), train)
    3447
    """
    theta = reader_for(theta, data)  # Checks them.
    guesses = predict(theta, data.images)
    return int(np.sum(guesses != data.labels))


def forward(theta: Floats, data: Dataset) -> tuple[Floats, Floats]:
    """Return each image's probabilities, and its loss."""
    s = (theta @ data.inputs.T).T  # One row of scores per image.
    p, minus_log_p = softmax_and_losses(s)
    return p, minus_log_p[np.arange(len(data)), data.labels]


def losses(theta: ArrayLike, data: Dataset) -> Floats:
    """Return -log(probability of the label), for each image.

    >>> rc.losses(np.zeros((10, 65)), train[:3]).round(3)
    array([2.303, 2.303, 2.303])
    """
    return forward(reader_for(theta, data), data)[1]


def penalty(theta: ArrayLike, lam: float = 1.0) -> float:
    """Return ``lam / 2`` times the sum of squares of ``theta``, biases too.

    >>> rc.penalty([3, 4], lam=2)
    25.0
    """
    theta, lam = reader_and_lam(theta, lam)  # Checks them.
    return lam / 2 * float(np.sum(theta**2))


def objective(theta: ArrayLike, data: Dataset, lam: float = 1.0) -> float:
    """Return J: the sum (not the mean) of the losses, plus the penalty.

    >>> round(rc.objective(np.zeros((10, 65)), train), 2)
    8802.78
    """
    return float(losses(theta, data).sum()) + penalty(theta, lam)


def evaluate(theta: Floats, data: Dataset, lam: float) -> tuple[float, Floats, Floats]:
    """Return J, its gradient, and the probabilities that it was made from."""
    p, loss = forward(theta, data)
    value = loss.sum() + penalty(theta, lam)
    residuals = p - data.one_hot
    slope = residuals.T @ data.inputs + lam * theta
    return value, slope, p


def objective_and_gradient(
    theta: ArrayLike, data: Dataset, lam: float = 1.0
) -> tuple[float, Floats]:
    """Return J and its gradient, from one pass over the data.

    >>> value, slope = rc.objective_and_gradient(np.zeros(650), train)
    >>> round(value, 2), slope.shape
    (8802.78, (650,))
    """
    value, slope, _ = evaluate(reader_for(theta, data), data, lam)
    return float(value), slope.reshape(np.shape(theta))


def gradient(theta: ArrayLike, data: Dataset, lam: float = 1.0) -> Floats:
    """Return the gradient of J, shaped like ``theta``.

    >>> slope = rc.gradient(np.zeros((10, 65)), train)
    >>> print(np.linalg.norm(slope).round(2))
    1724.31
    """
    return objective_and_gradient(theta, data, lam)[1]
