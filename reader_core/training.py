"""The plain loops: the perceptron and gradient descent."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ._validation import LARGEST, Floats, count, positive
from .data import Dataset, as_dataset, zero_reader
from .loss import objective, objective_and_gradient
from .model import softmax


class Update(NamedTuple):
    """The reader just after the perceptron has learnt from one image.

    ``theta`` is the caller's own copy. ``epoch`` and ``row`` count from 0 and
    say which image it was; ``guess`` is the class predicted beforehand.

    >>> update = next(rc.perceptron(train))
    >>> update.epoch, update.row, update.guess
    (0, 2, 0)
    """

    theta: Floats
    epoch: int
    row: int
    guess: int


class Step(NamedTuple):
    """A reader on the way down J.

    ``theta`` is the caller's own copy, ``objective`` is J there, and
    ``gradient_norm`` is the 2-norm of J's gradient there.

    >>> start = next(rc.descend(train))
    >>> round(start.objective), round(start.gradient_norm)
    (8803, 1724)
    """

    theta: Floats
    objective: float
    gradient_norm: float


def perceptron_updates(data: Dataset, epochs: int, soft: bool) -> Iterator[Update]:
    theta = zero_reader(data)
    hot = np.eye(data.n_classes)
    for epoch in range(epochs):
        for row, z in enumerate(data.inputs):
            s, y = theta @ z, data.labels[row]
            guess = int(s.argmax())
            if soft or guess != y:
                answer = softmax(s) if soft else hot[guess]
                theta += np.outer(hot[y] - answer, z)
                yield Update(theta.copy(), epoch, row, guess)


def perceptron(data: Dataset, epochs: int = 1, *, soft: bool = False) -> Iterator[Update]:
    """Read the images in order from the zero reader; yield each ``Update``.

    The hard rule learns from its mistakes, the ``soft`` one from every image.

    >>> len(list(rc.perceptron(train)))
    562
    """
    return perceptron_updates(as_dataset(data), count(epochs, "epochs"), soft)


def descent_steps(data: Dataset, lam: float, step_size: float, steps: int) -> Iterator[Step]:
    theta = zero_reader(data)
    for _ in range(1 + steps):  # The start is yielded too.
        value, slope = objective_and_gradient(theta, data, lam)
        yield Step(theta.copy(), value, float(np.linalg.norm(slope)))
        theta -= step_size * slope


def descend(
    data: Dataset,
    lam: float = 1.0,
    step_size: float = 4e-4,
    steps: int = 1000,
) -> Iterator[Step]:
    """Walk down J from the zero reader; yield the start, then each ``Step``.

    Raises ``ValueError`` if J grows to 100 times its starting value.

    >>> *_, last = rc.descend(train, steps=100)
    >>> round(last.objective, 3)
    944.149
    """
    step_size, steps = positive(step_size, "step_size"), count(steps, "steps")
    ceiling = 100 * objective(zero_reader(data), data, lam)

    def unless_blown_up(step: Step) -> Step:
        if step.objective > ceiling or step_size * step.gradient_norm > LARGEST / 2:
            raise ValueError(f"descent blew up: {step_size=} is too large")
        return step

    return (unless_blown_up(step) for step in descent_steps(data, lam, step_size, steps))
