"""Judging a reader: mistakes, losses, the penalty, J and its gradient."""

import numpy as np
from numpy.typing import ArrayLike

from .arguments import LARGEST, Floats, finite, positive
from .data import Dataset, reader_for
from .model import predict


def mistakes(theta: ArrayLike, data: Dataset) -> int:
    """Count the images whose predicted class is not their label.

    >>> rc.mistakes(np.zeros((10, 65)), train)
    3447
    """
    guesses = predict(reader_for(theta, data), data.images)
    return int(np.count_nonzero(guesses != data.labels))


def forward(theta: Floats, data: Dataset) -> tuple[Floats, Floats]:
    """Return the losses, and the probabilities with one column per image."""
    s = theta @ data.inputs.T  # One column of scores per image.
    s -= s.max(axis=0)  # Now exp cannot overflow.
    s_y = s.take(data.label_cells)  # Each column's entry in its label's row.
    p = np.exp(s, out=s)
    total = p.sum(axis=0)
    p *= 1 / total
    return np.log(total) - s_y, p


def losses(theta: ArrayLike, data: Dataset) -> Floats:
    """Return -log(probability of the label), for each image.

    >>> rc.losses(np.zeros((10, 65)), train[:3]).round(3)
    array([2.303, 2.303, 2.303])
    """
    return forward(reader_for(theta, data), data)[0]


def penalty(theta: ArrayLike, lam: float = 1.0) -> float:
    """Return ``lam / 2`` times the sum of squares of ``theta``, biases too.

    >>> rc.penalty([3, 4], lam=2)
    25.0
    """
    theta = finite(theta, "theta", LARGEST)
    lam = positive(lam, "lam", or_zero=True)
    return lam / 2 * float(np.vdot(theta, theta))


def objective(theta: ArrayLike, data: Dataset, lam: float = 1.0) -> float:
    """Return J: the sum (not the mean) of the losses, plus the penalty.

    >>> round(rc.objective(np.zeros((10, 65)), train), 2)
    8802.78
    """
    return float(losses(theta, data).sum()) + penalty(theta, lam)


def objective_and_gradient(
    theta: ArrayLike, data: Dataset, lam: float = 1.0
) -> tuple[float, Floats]:
    """Return J and its gradient, from one pass over the data.

    >>> value, slope = rc.objective_and_gradient(np.zeros(650), train)
    >>> round(value, 2), slope.shape
    (8802.78, (650,))
    """
    reader = reader_for(theta, data)
    loss, p = forward(reader, data)
    value = float(loss.sum()) + penalty(reader, lam)
    residuals = np.subtract(p, data.one_hot, out=p)
    slope = residuals @ data.inputs + lam * reader
    return value, slope.reshape(np.shape(theta))


def gradient(theta: ArrayLike, data: Dataset, lam: float = 1.0) -> Floats:
    """Return the gradient of J, shaped like ``theta``.

    >>> slope = rc.gradient(np.zeros((10, 65)), train)
    >>> print(np.linalg.norm(slope).round(2))
    1724.31
    """
    return objective_and_gradient(theta, data, lam)[1]
