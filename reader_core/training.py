"""The plain loops: the perceptron and gradient descent."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .arguments import Floats
from .data import Dataset
from .loss import objective_and_gradient
from .model import softmax


class Update(NamedTuple):
    """The reader just after the perceptron has learnt from one image."""

    theta: Floats
    epoch: int
    row: int
    guess: int


class Step(NamedTuple):
    """A reader on the way down J."""

    theta: Floats
    objective: float
    gradient_norm: float


def perceptron(data: Dataset, epochs: int = 1, *, soft: bool = False) -> Iterator[Update]:
    """Go through the images in order from the zero reader; yield each update."""
    one_hot = np.eye(data.n_classes)
    theta = np.zeros((data.n_classes, data.inputs.shape[1]))
    for epoch in range(epochs):
        for row, (z, y) in enumerate(zip(data.inputs, data.labels, strict=True)):
            s = theta @ z
            guess = int(s.argmax())
            if soft or guess != y:
                answer = softmax(s) if soft else one_hot[guess]
                theta = theta + np.outer(one_hot[y] - answer, z)
                yield Update(theta, epoch, row, guess)


def descend(
    data: Dataset, lam: float = 1.0, step_size: float = 4e-4, steps: int = 1000
) -> Iterator[Step]:
    """Walk down J from the zero reader; yield the start, then each step."""
    theta = np.zeros((data.n_classes, data.inputs.shape[1]))
    for _ in range(steps + 1):
        value, slope = objective_and_gradient(theta, data, lam)
        yield Step(theta, value, float(np.linalg.norm(slope)))
        theta = theta - step_size * slope
