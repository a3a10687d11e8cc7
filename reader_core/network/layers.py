"""The layers, each with its backward pass beside its forward pass.

``forward`` returns the output, and whatever must be kept for the way back.
Given the residuals r, the slopes of the loss in that output, ``backward``
returns the slopes in the input, and ``gradient`` those in the layer's table.

The first axis is always the image. Maps have the axes (image, map, row, column).
"""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from .._validation import count

type Array = NDArray[Any]  # float32 while teaching, and otherwise float64


class Layer(Protocol):
    """Any object with these two methods. If it has no numbers, its ``table`` is empty.

    One that has numbers also needs ``shape``, the rows and columns of its table, and
    ``gradient(kept, r)``, which returns the slopes in that table, summed over the images.
    """

    def forward(self, table: Array, x: Array, /) -> tuple[Array, Any]:
        """Return the output for the batch ``x``, and whatever the way back will need."""

    def backward(self, table: Array, kept: Any, r: Array, /) -> Array:
        """Turn ``r``, the residuals of the output, into those of ``x``."""


@dataclass(frozen=True)
class Sized:
    inputs: int
    outputs: int

    def __post_init__(self) -> None:
        if not all(count(size, f"a size in {self}") for size in (self.inputs, self.outputs)):
            raise ValueError(f"{self} needs sizes of at least 1")


class Dense(Sized):
    """Gives each of ``outputs`` units a bias, and a weight for each of ``inputs`` numbers.

    Given maps, it lists their numbers map by map, and within a map row by row.

    >>> nn.Network(nn.Dense(64, 10)).size
    650
    """

    @property
    def shape(self) -> tuple[int, int]:
        return self.outputs, 1 + self.inputs

    def forward(self, table: Array, x: Array) -> tuple[Array, Array]:
        b, w = table[:, 0], table[:, 1:]
        return flat(x) @ w.T + b, x

    def backward(self, table: Array, x: Array, r: Array) -> Array:
        w = table[:, 1:]
        return np.reshape(r @ w, x.shape)

    def gradient(self, x: Array, r: Array) -> Array:
        return np.column_stack([r.sum(axis=0), r.T @ flat(x)])


def flat(x: Array) -> Array:
    return x.reshape(len(x), -1)  # One row for each image.


@dataclass(frozen=True)
class ReLU:
    """Bends each number by itself, to max(0, x). At the bend, the slope is taken as 0."""

    def forward(self, table: Array, x: Array) -> tuple[Array, Array]:
        is_on = x > 0
        return x * is_on, is_on

    def backward(self, table: Array, is_on: Array, r: Array) -> Array:
        return r * is_on


class Convolution(Sized):
    """Slides ``outputs`` filters, each 3 × 3, over ``inputs`` maps.

    An image is one square map. Maps are framed in zeros, and so keep their size. A
    filter's weights are listed map by map, and within a map row by row.

    >>> nn.Network(nn.Convolution(1, 4), nn.Dense(256, 10)).shapes
    [(4, 10), (10, 257)]
    """

    @property
    def shape(self) -> tuple[int, int]:
        return self.outputs, 1 + 9 * self.inputs

    @property
    def maps(self) -> int:
        return self.inputs

    def forward(self, table: Array, x: Array) -> tuple[Array, Array]:
        b, w = table[:, :1], table[:, 1:]
        patches = patches_of(x)
        return as_maps(w @ patches + b, x.shape), patches

    def backward(self, table: Array, patches: Array, r: Array) -> Array:
        w = table[:, 1:]
        return added_up(w.T @ as_columns(r), r.shape)

    def gradient(self, patches: Array, r: Array) -> Array:
        r = as_columns(r)
        return np.column_stack([r.sum(axis=1), r @ patches.T])


def as_columns(maps: Array) -> Array:
    """A row for each map, and a column for each place of each image."""
    return maps.transpose(1, 2, 3, 0).reshape(maps.shape[1], -1)


def as_maps(table: Array, shape: tuple[int, ...]) -> Array:
    images, _, rows, columns = shape
    return table.reshape(-1, rows, columns, images).transpose(3, 0, 1, 2)


def patches_of(x: Array) -> Array:
    images, maps, rows, columns = x.shape
    framed = np.zeros((maps, rows + 2, columns + 2, images), x.dtype)
    framed[:, 1:-1, 1:-1] = x.transpose(1, 2, 3, 0)  # The image comes last.
    copies = np.empty((maps, 3, 3, rows, columns, images), x.dtype)
    for i, j in np.ndindex(3, 3):
        copies[:, i, j] = framed[:, i : i + rows, j : j + columns]
    return copies.reshape(9 * maps, -1)


def added_up(patches: Array, shape: tuple[int, ...]) -> Array:
    images, _, rows, columns = shape
    copies = patches.reshape(-1, 3, 3, rows, columns, images)
    framed = np.zeros((len(copies), rows + 2, columns + 2, images), copies.dtype)
    for i, j in np.ndindex(3, 3):
        framed[:, i : i + rows, j : j + columns] += copies[:, i, j]
    return framed[:, 1:-1, 1:-1].transpose(3, 0, 1, 2)


def check_sides(x: Array) -> None:
    if x.shape[2] % 2 or x.shape[3] % 2:
        raise ValueError(f"pooling cannot halve maps of shape {x.shape[2:]}")


@dataclass(frozen=True)
class MaxPool:
    """Keeps the largest of each 2 × 2 block of each map, and so halves the side."""

    maps = None  # It takes any number.

    def forward(self, table: Array, x: Array) -> tuple[Array, tuple[Array, Array]]:
        check_sides(x)
        pairs = np.maximum(x[:, :, 0::2], x[:, :, 1::2])
        most = np.maximum(pairs[:, :, :, 0::2], pairs[:, :, :, 1::2])
        return most, (x, most)

    def backward(self, table: Array, kept: tuple[Array, Array], r: Array) -> Array:
        x, most = kept
        slopes, unpaid = np.empty_like(x), np.full_like(most, r)
        for i, j in np.ndindex(2, 2):
            paid = unpaid * (x[:, :, i::2, j::2] == most)
            slopes[:, :, i::2, j::2] = paid
            unpaid -= paid
        return slopes
