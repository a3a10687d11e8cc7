"""The layers, each with its backward pass beside its forward pass.

``forward`` returns the output, and whatever must be kept for the way back.
Given the residuals r, the slopes of the loss in that output, ``backward``
returns the slopes in the input, and ``gradient`` those in the layer's table.

The first axis is always the image. Maps have the axes (image, across, down, map).
Memory is in Fortran order, so that NumPy's inner loops run along the images.
"""

import sys
from dataclasses import dataclass
from functools import reduce
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]  # float32 while teaching, and otherwise float64


def matmul(a: Array, b: Array) -> Array:
    """Return a @ b. In a browser NumPy has no BLAS, and there einsum is ten times as quick."""
    ab: Array = np.einsum("ij,jk", a, b) if sys.platform == "emscripten" else a @ b
    return ab


@dataclass(frozen=True)
class Dense:
    """Gives each of ``outputs`` units a bias, and a weight for each of ``inputs`` numbers.

    >>> nn.Network(nn.Dense(64, 10)).size
    650
    """

    inputs: int
    outputs: int

    def forward(self, table: Array, x: Array) -> tuple[Array, Array]:
        b, w = table[:, 0], table[:, 1:]
        return b + matmul(w, x.T).T, x

    def backward(self, table: Array, x: Array, r: Array) -> Array:
        w = table[:, 1:]
        return matmul(w.T, r.T).T

    def gradient(self, x: Array, r: Array) -> tuple[Array, Array]:
        return r.sum(axis=0), matmul(r.T, x)


@dataclass(frozen=True)
class ReLU:
    """Bends each number by itself, to max(0, x). At the bend, the slope is taken as 0."""

    def forward(self, table: Array, x: Array) -> tuple[Array, Array]:
        is_on = x > 0
        return x * is_on, is_on

    def backward(self, table: Array, is_on: Array, r: Array) -> Array:
        return r * is_on


def by_place(maps: Array) -> Array:
    """One row for each place of each image."""
    n, side = maps.shape[:2]
    return maps.reshape(n * side * side, -1, order="F")


@dataclass(frozen=True)
class Convolution(Dense):
    """Slides ``outputs`` filters, each 3 × 3, over ``inputs`` square maps.

    An image is one map. Maps are framed in zeros, and so keep their size. A filter's
    weights are listed map by map, and within a map row by row.

    >>> nn.Network(nn.Convolution(1, 4), nn.Dense(256, 10)).shapes
    [(4, 10), (10, 257)]
    """

    def forward(self, table: Array, x: Array) -> tuple[Array, Array]:
        n, side, _, maps = x.shape
        framed = np.zeros((n, side + 2, side + 2, maps), x.dtype, order="F")
        framed[:, 1:-1, 1:-1] = x
        patches = np.empty((n, side, side, 3, 3, maps), x.dtype, order="F")
        for i, j in product(range(3), range(3)):
            patches[:, :, :, i, j] = framed[:, i : i + side, j : j + side]
        s, patches = super().forward(table, by_place(patches))
        return s.reshape(n, side, side, -1, order="F"), patches

    def backward(self, table: Array, patches: Array, r: Array) -> Array:
        n, side, _, _ = r.shape
        slopes = super().backward(table, patches, by_place(r))
        slopes = slopes.reshape(n, side, side, 3, 3, -1, order="F")
        shape = n, side + 2, side + 2, self.inputs
        framed = np.zeros(shape, r.dtype, order="F")
        for i, j in product(range(3), range(3)):
            framed[:, i : i + side, j : j + side] += slopes[:, :, :, i, j]
        return framed[:, 1:-1, 1:-1]

    def gradient(self, patches: Array, r: Array) -> tuple[Array, Array]:
        return super().gradient(patches, by_place(r))


@dataclass(frozen=True)
class MaxPool:
    """Keeps the largest of each 2 × 2 block of each map, and so halves the side."""

    def forward(self, table: Array, x: Array) -> tuple[Array, tuple[Array, Array]]:
        corners = [x[:, i::2, j::2] for i, j in product(range(2), range(2))]
        most = reduce(np.maximum, corners)
        return most, (x, most)

    def backward(self, table: Array, kept: tuple[Array, Array], r: Array) -> Array:
        x, most = kept
        slopes = np.empty_like(x)
        for i, j in product(range(2), range(2)):
            won = r * (x[:, i::2, j::2] == most)
            slopes[:, i::2, j::2] = won
            r = r - won  # In a tie, the first takes all.
        return slopes


Layer = Dense | ReLU | Convolution | MaxPool
