"""Altered copies of images, that a person would still read as the same class."""

from math import isqrt

import numpy as np
from numpy.typing import ArrayLike

from .._validation import LARGEST, Floats, finite
from ._validation import square_maps


def ink_at(x: Floats, down: Floats, across: Floats) -> Floats:
    """Look between the pixels of each image, by blending the four nearest. Outside is blank."""
    n, side = len(x), isqrt(x.shape[1])
    wide = side + 3
    framed = np.zeros((n, wide, wide))
    framed[:, 1:-2, 1:-2] = x.reshape(n, side, side)
    down, across = 1 + down.clip(-1, side), 1 + across.clip(-1, side)
    i, j = np.floor(down), np.floor(across)
    at = ((np.arange(n)[:, None] * wide + i) * wide + j).astype(np.intp)
    ink, a, b = framed.ravel(), down - i, across - j
    upper = (1 - b) * ink[at] + b * ink[at + 1]
    lower = (1 - b) * ink[at + wide] + b * ink[at + wide + 1]
    blend: Floats = (1 - a) * upper + a * lower
    return blend


def distorted(x: Floats, rng: np.random.Generator) -> Floats:
    n, side = len(x), isqrt(x.shape[1])
    places = np.indices((side, side)).reshape(2, -1)
    q = places - (side - 1) / 2
    A = 0.12 * rng.normal(size=(n, 2, 2))
    d = rng.uniform(-1, 1, size=(n, 2, 1))
    is_chosen = rng.random((n, 1, 1)) < 2 / 3
    source = places + is_chosen * (A @ q + d)
    return ink_at(x, source[:, 0], source[:, 1])


def distort(images: ArrayLike, rng: np.random.Generator) -> Floats:
    """Shift, slant and stretch square images at random; a third stay as they are.

    A shift is up to a pixel each way. ``rng`` is a NumPy generator, or a seed.

    >>> nn.distort(train.images[:5], np.random.default_rng(0)).shape
    (5, 64)
    """
    x = finite(images, "images", LARGEST)
    batch = x if x.ndim > 1 else x[None]
    square_maps(batch.shape[1:], 1)  # Checks them.
    return distorted(batch.reshape(len(batch), -1), np.random.default_rng(rng)).reshape(x.shape)
