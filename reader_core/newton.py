"""The fast solver: Newton's method, with each step found by conjugate gradients."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from .arguments import Floats
from .data import Dataset
from .loss import forward, objective, objective_and_gradient
from .training import Step


def conjugate_gradients(p: Floats, data: Dataset, lam: float, target: Floats) -> Floats:
    move, left, way = np.zeros_like(target), target, target
    while np.linalg.norm(left) > 0.05 * np.linalg.norm(target):
        change = p * (way @ data.inputs.T)
        bent = (change - p * change.sum(axis=0)) @ data.inputs + lam * way
        before = np.vdot(left, left)
        length = before / np.vdot(way, bent)
        move, left = move + length * way, left - length * bent
        way = left + np.vdot(left, left) / before * way
    return move


def newton(data: Dataset, lam: float = 1.0, tol: float = 1e-6) -> Iterator[Step]:
    """Yield the zero reader, then each Newton step, until the gradient's norm is <= tol."""
    theta = np.zeros((data.n_classes, data.inputs.shape[1]))
    while True:
        value, slope = objective_and_gradient(theta, data, lam)
        yield (step := Step(theta, value, float(np.linalg.norm(slope))))
        if step.gradient_norm <= tol:
            return
        move = conjugate_gradients(forward(theta, data)[1], data, lam, -slope)
        while objective(theta + move, data, lam) > value * (1 + 1e-12):
            move /= 2
        theta = theta + move


def fit(data: Dataset, lam: float = 1.0, tol: float = 1e-6) -> Step:
    """Return the minimiser of J: the last step of `newton`."""
    return deque(newton(data, lam, tol), maxlen=1)[0]
