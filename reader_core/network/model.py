"""A network: layers in a row, the way forward through them, and the way back."""

from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from .._validation import LARGEST, Floats, Integers, as_images, count, finite, numbers
from ..data import Dataset, as_dataset
from ..loss import penalty
from ..model import softmax, softmax_and_losses
from ._validation import classes_of, input_shape, name_of, table_shapes
from .layers import Array, Layer

type Note = tuple[Any, Array, Any]  # A layer, its table, and what it kept.


def pieces(length: int, size: int = 128) -> Iterator[slice]:
    """Taking the images a few at a time keeps memory from growing with the data."""
    return (slice(start, start + size) for start in range(0, length, size))


class Network:
    """Layers in a row, the last of which gives the scores. It holds no numbers.

    ``size`` is the length of its ``theta``, at most 10 million, and ``shapes`` has the
    shape of each layer's table. Layers that do not fit together, or do not fit the
    images, are refused when it is first given some.

    >>> model = nn.Network(nn.Dense(64, 128), nn.ReLU(), nn.Dense(128, 10))
    >>> model.size, model.scores(model.initial(seed=0), test.images).shape
    (9610, (1797, 10))
    """

    def __init__(self, *layers: Layer) -> None:
        self.layers, self.shapes = layers, table_shapes(layers)
        ends = list(accumulate((rows * columns for rows, columns in self.shapes), initial=0))
        self.cuts = [slice(start, end) for start, end in pairwise(ends)]
        self.size = ends[-1]
        self._tried: dict[tuple[int, ...], tuple[tuple[int, ...], int]] = {}

    def __repr__(self) -> str:
        return f"Network({', '.join(map(name_of, self.layers))})"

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

    def forward(self, theta: Array, images: Array) -> tuple[Array, list[Note]]:
        x, notes = self.as_input(images), []
        for layer, table in zip(self.layers, self.tables(theta), strict=True):
            x, kept = layer.forward(table, x)
            notes.append((layer, table, kept))
        return x, notes

    def backward(self, notes: list[Note], r: Array) -> Array:
        slopes: list[Array] = []
        for n, (layer, table, kept) in reversed(list(enumerate(notes))):
            if table.size:
                slopes.insert(0, np.ravel(layer.gradient(kept, r)))
            if n > 0:  # The image itself is not going to move.
                r = layer.backward(table, kept, r)
        return np.concatenate(slopes)

    def loss_and_gradient(
        self, theta: Array, x: Array, y: Integers, weight: float = 1
    ) -> tuple[float, Array]:
        s, notes = self.forward(theta, x)
        r, minus_log_p = softmax_and_losses(s)
        labels = np.arange(len(y)), y
        r[labels] -= 1  # Now it is p − hot(y).
        loss = float(minus_log_p[labels].sum())
        return weight * loss, self.backward(notes, weight * r)

    def _fit_to(self, shape: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
        """For images of this shape: how the first layer gets one, and the number of scores."""
        if shape not in self._tried:
            first = input_shape(self.layers, shape)
            self._tried[shape] = first, classes_of(self.layers, self.shapes, first)
        return self._tried[shape]

    def as_input(self, images: Array) -> Array:
        return images.reshape(len(images), *self._fit_to(images.shape[1:])[0])

    def as_point(self, theta: ArrayLike, *data: Dataset) -> Floats:
        """Return ``theta`` flat, if it and any data suit the network."""
        point = finite(theta, "theta", LARGEST)
        if point.shape != (self.size,) and [point.shape] != self.shapes:
            raise ValueError(f"theta has shape {point.shape}, but {self} needs ({self.size},)")
        for each in map(as_dataset, data):
            if each.n_classes != self._fit_to(each.image_shape)[1]:
                raise ValueError(
                    f"the data have {each.n_classes} classes, and the last layer, "
                    f"{name_of(self.layers[-1])}, must give a score for each"
                )
        return point.ravel()

    def _read(self, theta: ArrayLike, images: ArrayLike, answer: Callable[..., Any]) -> Any:
        point, x = self.as_point(theta), numbers(images, "images")
        rows = x if x.ndim > 2 and x.size else np.atleast_2d(as_images(x))
        parts = (finite(rows[piece], "images", LARGEST) for piece in pieces(len(rows)))
        answers = np.concatenate([answer(self.forward(point, part)[0]) for part in parts])
        return answers if x.ndim > 1 else answers[0]

    def scores(self, theta: ArrayLike, images: ArrayLike) -> Floats:
        """Return the last layer's output, for one flat image or for a batch."""
        return cast(Floats, self._read(theta, images, lambda s: s))

    def probabilities(self, theta: ArrayLike, images: ArrayLike) -> Floats:
        """Return the softmax of the scores."""
        return cast(Floats, self._read(theta, images, softmax))

    def predict(self, theta: ArrayLike, images: ArrayLike) -> Integers:
        """Return the class with the highest score; a tie goes to the lowest."""
        return cast(Integers, self._read(theta, images, lambda s: s.argmax(axis=1)))

    def mistakes(self, theta: ArrayLike, data: Dataset) -> int:
        """Count the images whose predicted class is not their label."""
        guesses = self.predict(self.as_point(theta, data), data.images)
        return int(np.sum(guesses != data.labels))

    def objective(self, theta: ArrayLike, data: Dataset, lam: float = 1.0) -> float:
        """Return J: the sum of the losses, plus the penalty."""
        point = self.as_point(theta, data)
        value = penalty(point, lam)
        for piece in pieces(len(data)):
            _, minus_log_p = softmax_and_losses(self.forward(point, data.images[piece])[0])
            value += float(minus_log_p[np.arange(len(minus_log_p)), data.labels[piece]].sum())
        return value

    def objective_and_gradient(
        self, theta: ArrayLike, data: Dataset, lam: float = 1.0
    ) -> tuple[float, Floats]:
        """Return J and its gradient, by backpropagation."""
        point = self.as_point(theta, data)
        value, slope = penalty(point, lam), lam * point
        for piece in pieces(len(data)):
            loss, more = self.loss_and_gradient(point, data.images[piece], data.labels[piece])
            value, slope = value + loss, slope + more
        return value, slope.reshape(np.shape(theta))

    def pixel_gradient(self, theta: ArrayLike, data: Dataset) -> Floats:
        """Return the slopes of each image's loss in its own pixels, shaped like the images.

        >>> model.pixel_gradient(model.initial(seed=0), test[:3]).shape
        (3, 64)
        """
        point, slopes = self.as_point(theta, data), np.empty(data.images.shape)
        for piece in pieces(len(data)):
            s, notes = self.forward(point, data.images[piece])
            r = softmax(s) - data.one_hot[piece]
            for layer, table, kept in reversed(notes):
                r = layer.backward(table, kept, r)
            slopes[piece] = r.reshape(len(r), -1)
        return slopes
