"""Teach a network from mini-batches."""

import warnings
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, Integers, count, positive
from ..data import Dataset
from ._validation import as_augmented, check_scale, square_maps
from .distortion import distort
from .layers import Array
from .methods import Adam, Method
from .model import Network, pieces

type Augment = Callable[[Array, np.random.Generator], ArrayLike]


class Epoch(NamedTuple):
    """A network's reader after one more pass through the data.

    ``theta`` is the caller's own copy, and ``number`` counts the passes from 1.
    """

    theta: Floats
    number: int


class Plan(NamedTuple):
    epochs: int
    batch_size: int
    step_size: float
    lam: float
    shrink: bool
    augment: Augment | None
    method: Method
    rng: np.random.Generator


def one_epoch(
    model: Network, theta: Array, X: Array, y: Integers, plan: Plan, done: int
) -> None:
    order = plan.rng.permutation(len(X))
    for piece in pieces(len(X), plan.batch_size):
        rows = order[piece]
        x = X[rows]
        if plan.augment:
            x = as_augmented(plan.augment(x, plan.rng), x)
        _, slope = model.loss_and_gradient(theta, x, y[rows], len(X) / len(rows))
        left = 1 - (done + piece.start / len(X)) / plan.epochs
        shrunk = min(1, 2 * left) if plan.shrink else 1
        theta += plan.method.move(slope + plan.lam * theta, shrunk * plan.step_size)


def guarded_epochs(model: Network, theta: Array, data: Dataset, plan: Plan) -> Iterator[Epoch]:
    # A sample is enough to tell J from a hundred times J, and learning from guessing.
    sample = data[np.random.default_rng(0).permutation(len(data))[:100]]
    lam = plan.lam * len(sample) / len(data)
    shares = np.bincount(sample.labels)[sample.labels] / len(sample)
    guessing = -np.log(shares).sum()  # The loss of knowing only how common each class is.
    ceiling = 100 * max(model.objective(theta, sample, lam), guessing, 1)
    images = np.ascontiguousarray(data.images, "float32")
    for done in range(plan.epochs):
        with np.errstate(over="ignore", invalid="ignore"):
            one_epoch(model, theta, images, data.labels, plan, done)
            if not (np.isfinite(theta).all() and model.objective(theta, sample, lam) < ceiling):
                raise ValueError(
                    f"training blew up in epoch {done + 1}: "
                    f"step_size={plan.step_size} is too large"
                )
        yield Epoch(theta.astype(float), done + 1)
    if plan.epochs and model.objective(theta, sample, lam=0) > 0.95 * guessing > 0:
        warnings.warn(
            f"training ended no better than guessing. step_size={plan.step_size} may have "
            "switched every unit off, or be too small for so few epochs",
            stacklevel=2,
        )


def train(
    model: Network,
    data: Dataset,
    epochs: int = 30,
    batch_size: int = 64,
    step_size: float | None = None,
    lam: float = 1.0,
    augment: Augment | None = None,
    seed: int = 0,
    *,
    method: Method | None = None,
    shrink: bool = True,
    start: ArrayLike | None = None,
) -> Iterator[Epoch]:
    """Walk down J in shuffled batches, and yield an ``Epoch`` after each pass.

    Each batch gives an estimate of the whole gradient of J, and ``method`` turns it into
    a move. That is Adam, with a ``step_size`` of 0.01, unless told otherwise; another
    method must be given its step size. With ``shrink``, the step falls steadily to 0 over
    the second half of the run. ``augment(images, rng)`` may alter each batch.

    The walk begins at ``start``, or else at ``model.initial(seed)``. On one machine, the
    same seed gives the same reader. The work is in float32, so pixels must be within ±1e9.
    Raises ``ValueError`` if an epoch leaves J at 100 times its starting value, and warns
    if the run ends no better than guessing.

    >>> *_, last = nn.train(model, train, epochs=5)
    >>> last.number, model.mistakes(last.theta, train) < 100
    (5, True)
    """
    if not isinstance(model, Network):
        raise TypeError(f"model must be a Network, and come first; not {type(model).__name__}")
    theta = model.as_point(model.initial(seed) if start is None else start, data)
    check_scale(data.images, "pixels")
    check_scale(theta, "the numbers in start")
    method = Adam() if method is None else deepcopy(method)  # It changes as it runs.
    if isinstance(method, type) or not hasattr(method, "move"):
        raise TypeError(f"method must be like `nn.SGD()` or `nn.Momentum()`, not {method!r}")
    if step_size is None and not isinstance(method, Adam):
        raise ValueError(f"this method needs a step_size; try {0.1 / len(data):.1g}")
    if augment is not None and not callable(augment):
        raise TypeError(f"augment must be a function such as `nn.distort`, not {augment!r}")
    if augment is distort:
        square_maps(data.image_shape, 1)
    if count(batch_size, "batch_size") == 0:
        raise ValueError("batch_size must be at least 1")
    plan = Plan(
        count(epochs, "epochs"),
        int(batch_size),
        positive(0.01 if step_size is None else step_size, "step_size"),
        positive(lam, "lam", or_zero=True),
        shrink,
        augment,
        method,
        np.random.default_rng([count(seed, "seed"), 1]),  # Not the stream of `initial`.
    )
    return guarded_epochs(model, theta.astype("float32"), data, plan)
