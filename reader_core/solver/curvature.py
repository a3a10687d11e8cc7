"""The Hessian H of J: products with it, and a rough inverse.

A shift common to all classes changes no loss, so the solver keeps to arrays
whose rows add up to zero, and its products leave out the row of class 0.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .._validation import Floats
from ..data import Dataset

MOST_STORED = 2**25  # Numbers in the rough inverse: 256 MiB.
MOST_PRODUCTS = 1000  # In one Newton step.


def weighted_sums(weights: Floats, z: NDArray[np.floating]) -> Floats:
    """Return ``weights @ z``, under a row for class 0 that cancels it."""
    others = (z.T @ weights.T).T  # BLAS is faster this way round.
    total = np.add.reduce(others, keepdims=True, dtype=np.float64)
    return np.ascontiguousarray(np.concatenate([-total, others]))


class Hessian:
    """H at one reader after another, without ever writing H down."""

    def __init__(self, data: Dataset, lam: float) -> None:
        z = data.inputs
        squares = np.vecdot(z.T, z.T)
        # Less curvature than this is lost in the rounding of the products.
        self.floor = lam + 1e-15 * squares
        # float32 is twice as fast, and safe while lam outweighs its rounding.
        mild = squares.sum() < 1e8 * lam < 1e15
        self.z = z.astype(np.float32) if mild else z
        self.lam = lam
        self.inverses: Floats | None = None
        self.products = self.builds = 0

    def move_to(self, p: Floats) -> None:
        """Become H at the reader whose probabilities are ``p``.

        The rough inverse is rebuilt only when the products made since the
        last build have cost as much as a build, and from more images each
        time. So an easy problem pays for none, and a hard one gets the best.
        """
        self.p = p[1:].astype(self.z.dtype, copy=False)
        k, (n, width) = len(p), self.z.shape
        own = self.builds > 0 and k > 2 and k * width**2 <= MOST_STORED
        rows = min(n, 10 * width * 2**self.builds)
        work = (k if own else 1) * width**2 * (rows + 4 * width)
        price = work // (2 * (k * n * width + 100_000))  # In products.
        self.budget = min(price + 20, MOST_PRODUCTS)
        if self.products >= price and width**2 <= MOST_STORED:
            # The factor makes a block exact at theta = 0, and for two classes.
            bends = p * (1 - p) * (k / (k - 1))
            if not own:
                bends = bends.sum(axis=0, keepdims=True) / k
            self.inverses = self.invert_blocks(bends, rows)
            self.products, self.builds = 0, self.builds + 1
            if rows == n and self.builds > 1:  # No rebuilding could do better.
                self.budget = MOST_PRODUCTS

    @cached_property
    def lots(self) -> Floats:
        return np.random.default_rng(0).random(len(self.z))

    def invert_blocks(self, bends: Floats, rows: int) -> Floats:
        """Invert lam I + the sum of bend * z z^T, for each row of bends."""
        n, width = self.z.shape
        if bends.size * width < 100_000:
            blocks = (self.z.T * bends[:, None]) @ self.z
        else:
            blocks = np.empty((len(bends), width, width))
            for block, bend in zip(blocks, bends, strict=True):
                # Images under the bar draw lots; a winner stands for the rest.
                bar = bend.sum() / (rows if rows < n else 10 * n)
                chosen = np.flatnonzero(bend > bar * self.lots)
                z = self.z.T.take(chosen, axis=1)
                z *= np.sqrt(np.maximum(bend[chosen], bar), dtype=z.dtype)
                block[:] = z @ z.T
        diagonals = blocks.reshape(len(blocks), -1)[:, :: width + 1]
        diagonals += self.floor + 1e-12 * diagonals  # Keeps it invertible.
        return np.asarray(np.linalg.inv(blocks))

    def times(self, v: Floats) -> Floats:
        """Return H v, from two products with the data."""
        self.products += 1
        change = (v[1:] - v[0]).astype(self.z.dtype) @ self.z.T  # Of s.
        change *= self.p
        change -= self.p * change.sum(axis=0)  # Of p.
        return weighted_sums(change, self.z) + self.lam * v

    def roughly_solve(self, v: Floats) -> Floats:
        """Return a cheap guess at the u for which H u = v."""
        if self.inverses is None:
            return v
        if len(self.inverses) == 1:
            u: Floats = v @ self.inverses[0]
        else:
            u = (v[:, None] @ self.inverses)[:, 0]
        u -= np.add.reduce(u) / len(u)
        return u
