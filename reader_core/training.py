"""The plain loops: the perceptron and gradient descent."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .arguments import LARGEST, Floats, count, eager, positive
from .data import Dataset, zero_reader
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


@eager
def perceptron(
    data: Dataset,
    epochs: int = 1,
    *,
    soft: bool = False,
) -> Iterator[Update]:
    """Read the images in order from the zero reader; yield each ``Update``.

    The hard rule learns from its mistakes, the ``soft`` one from every image.

    >>> len(list(rc.perceptron(train)))
    562
    """
    theta = zero_reader(data)
    one_hot = np.eye(data.n_classes)
    for epoch in range(count(epochs, "epochs")):
        for row, z in enumerate(data.inputs):
            s, y = theta @ z, data.labels[row]
            guess = int(s.argmax())
            if soft or guess != y:
                answer = softmax(s) if soft else one_hot[guess]
                theta += np.outer(one_hot[y] - answer, z)
                yield Update(theta.copy(), epoch, row, guess)


@eager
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
    step_size = positive(step_size, "step_size")
    theta = zero_reader(data)
    ceiling = 100 * objective(theta, data, lam)
    for _ in range(count(steps, "steps") + 1):
        value, slope = objective_and_gradient(theta, data, lam)
        norm = float(np.linalg.norm(slope))
        if value > ceiling or step_size * norm > LARGEST / 2:
            raise ValueError(f"descent blew up: {step_size=} is too large")
        yield Step(theta.copy(), value, norm)
        theta -= step_size * slope
