"""A rough inverse of the Hessian, and the rule for when to pay for one.

It inverts the blocks on H's diagonal, lam I + the sum of p (1 - p) z zᵀ, one
for each class. A build saves products with H, but how many is not known
beforehand. So, like one who rents until the rent has added up to the price,
we build when the products since the last build have cost as much as the next.
An easy problem then pays for none, and a hard one keeps its blocks fresh.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .._validation import Floats

# The cost model, in multiplications.
PASSES = 2  # A product with H multiplies by the data twice.
INVERSION = 4  # Inverting a block takes as long as this many times width³.
SMALL = 100_000  # Less work than this costs no more than NumPy's overheads, so is free.

SAMPLE = 10  # Images per column: enough to estimate a block roughly.
MOST_STORED = 2**25  # Numbers in the inverses: 256 MiB.
FLOOR = 1e-15  # Of a column's sum of squares: less curvature is lost in rounding.
RIDGE = 1e-12  # Of a block's diagonal: keeps it invertible if columns repeat.


class Preconditioner:
    """The inverted blocks. Until the first build, it is the identity."""

    def __init__(self, z: NDArray[np.floating], lam: float, squares: Floats) -> None:
        self.z = z
        self.least_curvature = lam + FLOOR * squares
        self.inverses: Floats | None = None
        self.products = 0  # Since the last build. The Hessian counts them.

    def update(self, p: Floats) -> None:
        """Rebuild for the probabilities ``p``, if the products have paid for it."""
        (n, width), k = self.z.shape, p.shape[1]
        # The classes' blocks are alike at the start, and equal if there are two.
        shared = self.inverses is None or k == 2 or k * width**2 > MOST_STORED
        sample = min(n, SAMPLE * width)
        price = (1 if shared else k) * (sample * width**2 + INVERSION * width**3)
        spent = self.products * PASSES * k * n * width
        if width**2 > MOST_STORED or price > max(spent, SMALL):
            return
        # The factor makes a block exact at theta = 0, and for two classes.
        weights = (p * (1 - p)).T * (k / (k - 1))
        if shared:
            weights = weights.sum(axis=0, keepdims=True) / k
        self.build(weights, sample)

    def build(self, weights: Floats, sample: int) -> None:
        """Invert a block for each row of ``weights``, which has a column per image."""
        width = self.z.shape[1]
        if weights.size * width < SMALL:
            blocks = (self.z.T * weights[:, None]) @ self.z
        else:
            blocks = np.array([self.sampled_block(row, sample) for row in weights], float)
        diagonals = blocks.reshape(len(blocks), -1)[:, :: width + 1]  # A view.
        diagonals += self.least_curvature + RIDGE * diagonals
        # ``solve`` multiplies from the left, where only the transpose of a computed
        # inverse stays accurate if columns repeat.
        self.inverses = np.asarray(np.linalg.inv(blocks)).mT
        self.products = 0

    @cached_property
    def draws(self) -> Floats:
        """A random number for each image, seeded so that a fit can be repeated."""
        return np.random.default_rng(0).random(len(self.z))

    def sampled_block(self, weights: Floats, sample: int) -> NDArray[np.floating]:
        """Estimate the sum of weight * z zᵀ, from at most about ``sample`` images."""
        if sample >= len(weights):
            z = self.z.T * np.sqrt(weights, dtype=self.z.dtype)
        else:
            # An image below the threshold is kept with the probability weight / threshold,
            # and then weighs as much as the threshold. On average, that changes nothing.
            threshold = weights.sum() / sample
            kept = np.flatnonzero(weights > threshold * self.draws)
            z = self.z.T.take(kept, axis=1)
            z *= np.sqrt(np.maximum(weights[kept], threshold), dtype=z.dtype)
        block: NDArray[np.floating] = z @ z.T
        return block

    def solve(self, v: Floats) -> Floats:
        """Multiply each row of ``v`` by its inverse, keeping the rows' sum at 0."""
        if self.inverses is None:
            return v
        u: Floats = (v[:, None] @ self.inverses)[:, 0]
        u -= u.sum(axis=0) / len(u)
        return u
