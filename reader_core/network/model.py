"""A network: layers in a row, the way forward through them, and the way back."""

from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from .._validation import LARGEST, Floats, Integers, as_images, count, finite
from ..data import Dataset
from ..loss import penalty
from ..model import softmax, softmax_and_losses
from ._validation import as_point, input_shapes, table_shapes
from .layers import Array, Layer

# A layer, its table, what it kept, and its input's shape.
type Note = tuple[Layer, Array, Any, tuple[int, ...]]


def pieces(length: int, size: int = 128) -> Iterator[slice]:
    """Taking the images a few at a time keeps memory from growing with the data."""
    return (slice(start, start + size) for start in range(0, length, size))


class Network:
    """Layers in a row, ending in a ``Dense`` that gives the scores. It holds no numbers.

    ``size`` is the length of its ``theta``, at most 10 million, and ``shapes`` has the
    shape of each layer's table. Layers that do not fit together, or do not fit the
    images, are refused.

    >>> model = nn.Network(nn.Dense(64, 128), nn.ReLU(), nn.Dense(128, 10))
    >>> model.size, model.scores(model.initial(seed=0), test.images).shape
    (9610, (1797, 10))
    """

    def __init__(self, *layers: Layer) -> None:
        self.layers, self.shapes = layers, table_shapes(layers)
        ends = list(accumulate((rows * columns for rows, columns in self.shapes), initial=0))
        self.cuts = [slice(start, end) for start, end in pairwise(ends)]
        self.size = ends[-1]

    def __repr__(self) -> str:
        return f"Network({', '.join(map(repr, self.layers))})"

    def tables(self, theta: Array) -> list[Array]:
        """Cut the array ``theta`` into a view for each layer, empty if it has no numbers."""
        return [theta[cut].reshape(self.shapes[n]) for n, cut in enumerate(self.cuts)]

    def initial(self, seed: int = 0) -> Floats:
        """Return a random ``theta``, under which values keep their size from layer to layer."""
        rng = np.random.default_rng(count(seed, "seed"))
        theta = rng.normal(size=self.size)
        for table in self.tables(theta):
            if table.size:
                table *= np.sqrt(2 / table.shape[1])
        return theta

    def forward(self, theta: Array, x: Array) -> tuple[Array, list[Note]]:
        shapes, tables = input_shapes(self, x.shape[1]), self.tables(theta)
        notes = []
        for n, layer in enumerate(self.layers):
            x = x.reshape(len(x), *shapes[n], order="F")
            x, kept = layer.forward(tables[n], x)
            notes.append((layer, tables[n], kept, x.shape))
        return x, notes

    def backward(self, notes: list[Note], r: Array) -> Array:
        slope = np.empty(self.size, r.dtype)
        for n, part in reversed(list(enumerate(self.tables(slope)))):
            layer, table, kept, shape = notes[n]
            r = r.reshape(shape, order="F")
            if hasattr(layer, "gradient"):
                part[:, 0], part[:, 1:] = layer.gradient(kept, r)
            if n > 0:  # The image itself is not going to move.
                r = layer.backward(table, kept, r)
        return slope

    def loss_and_gradient(
        self, theta: Array, x: Array, y: Integers, weight: float
    ) -> tuple[float, Array]:
        s, notes = self.forward(theta, x)
        r, minus_log_p = softmax_and_losses(s)
        labels = np.arange(len(y)), y
        r[labels] -= 1  # Now it is p − hot(y).
        loss = float(minus_log_p[labels].sum())
        return weight * loss, self.backward(notes, weight * r)

    def _read(self, theta: ArrayLike, images: ArrayLike, answer: Callable[..., Any]) -> Any:
        point, x = as_point(self, theta), as_images(images)
        rows = np.atleast_2d(x)
        parts = (finite(rows[piece], "images", LARGEST) for piece in pieces(len(rows)))
        answers = np.concatenate([answer(self.forward(point, part)[0]) for part in parts])
        return answers if x.ndim == 2 else answers[0]

    def scores(self, theta: ArrayLike, images: ArrayLike) -> Floats:
        """Return the last layer's output, for one image or for a batch."""
        return cast(Floats, self._read(theta, images, lambda s: s))

    def probabilities(self, theta: ArrayLike, images: ArrayLike) -> Floats:
        """Return the softmax of the scores."""
        return cast(Floats, self._read(theta, images, softmax))

    def predict(self, theta: ArrayLike, images: ArrayLike) -> Integers:
        """Return the class with the highest score; a tie goes to the lowest."""
        return cast(Integers, self._read(theta, images, lambda s: s.argmax(axis=1)))

    def mistakes(self, theta: ArrayLike, data: Dataset) -> int:
        """Count the images whose predicted class is not their label."""
        guesses = self.predict(as_point(self, theta, data), data.images)
        return int(np.sum(guesses != data.labels))

    def objective(self, theta: ArrayLike, data: Dataset, lam: float = 1.0) -> float:
        """Return J: the sum of the losses, plus the penalty."""
        point = as_point(self, theta, data)
        value = penalty(point, lam)
        for piece in pieces(len(data)):
            _, minus_log_p = softmax_and_losses(self.forward(point, data.images[piece])[0])
            value += float(minus_log_p[np.arange(len(minus_log_p)), data.labels[piece]].sum())
        return value

    def objective_and_gradient(
        self, theta: ArrayLike, data: Dataset, lam: float = 1.0
    ) -> tuple[float, Floats]:
        """Return J and its gradient, by backpropagation."""
        point = as_point(self, theta, data)
        value, slope = penalty(point, lam), lam * point
        for piece in pieces(len(data)):
            loss, more = self.loss_and_gradient(
                point, data.images[piece], data.labels[piece], 1
            )
            value, slope = value + loss, slope + more
        return value, slope.reshape(np.shape(theta))
