"""Judging a reader: mistakes, losses, the penalty, J and its gradient."""

import numpy as np
from numpy.typing import ArrayLike

from .arguments import Floats, as_reader, finite, positive
from .data import Dataset
from .model import predict


def mistakes(theta: ArrayLike, data: Dataset) -> int:
    """Count the images whose predicted class is not their label."""
    return int(np.count_nonzero(predict(theta, data.images) != data.labels))


def forward(theta: Floats, data: Dataset) -> tuple[Floats, Floats]:
    """Return the losses, and the probabilities with one column per image."""
    s = theta @ data.inputs.T
    s -= s.max(axis=0)
    own_score = s[data.labels, np.arange(len(data))]
    p = np.exp(s, out=s)
    total = p.sum(axis=0)
    p /= total
    return np.log(total) - own_score, p


def losses(theta: ArrayLike, data: Dataset) -> Floats:
    """Return -log(probability of the label), for each image."""
    return forward(as_reader(theta, data.images.shape[1]), data)[0]


def penalty(theta: ArrayLike, lam: float = 1.0) -> float:
    """Return lam/2 times the sum of the squares of all the numbers in theta."""
    theta = finite(theta, "theta")
    return positive(lam, "lam", or_zero=True) / 2 * float(np.vdot(theta, theta))


def objective(theta: ArrayLike, data: Dataset, lam: float = 1.0) -> float:
    """Return J: the sum of the losses, plus the penalty."""
    return float(losses(theta, data).sum()) + penalty(theta, lam)


def objective_and_gradient(
    theta: ArrayLike, data: Dataset, lam: float = 1.0
) -> tuple[float, Floats]:
    """Return J and its gradient, from one pass over the data."""
    reader = as_reader(theta, data.images.shape[1])
    loss, errors = forward(reader, data)
    errors[data.labels, np.arange(len(data))] -= 1
    slope = errors @ data.inputs + lam * reader
    return float(loss.sum()) + penalty(reader, lam), slope.reshape(np.shape(theta))


def gradient(theta: ArrayLike, data: Dataset, lam: float = 1.0) -> Floats:
    """Return the gradient of J, shaped like theta."""
    return objective_and_gradient(theta, data, lam)[1]
