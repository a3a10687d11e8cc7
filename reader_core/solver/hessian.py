"""Products with the Hessian H of J.

A shift common to all classes changes no loss, so the solver keeps to arrays
whose rows add up to zero. The products then need not compute class 0's row.
"""

import numpy as np

from .._validation import Floats
from ..data import Dataset
from .preconditioner import Preconditioner

# float32 halves the memory that a product reads, but keeps only 7 digits.
FLOAT32_CONDITION = 1e8  # If curvatures can differ by more, it loses the least.
FLOAT32_LAM = 1e7  # This bounds the pixels too, so that nothing overflows.


class Hessian:
    """H at one reader after another, without ever writing H down."""

    def __init__(self, data: Dataset, lam: float) -> None:
        z = data.inputs
        squares = np.vecdot(z.T, z.T)
        # Every curvature is between lam and lam + squares.sum().
        mild = squares.sum() < FLOAT32_CONDITION * lam and lam < FLOAT32_LAM
        self.z = z.astype(np.float32) if mild else z
        self.lam, self.lengths = lam, np.sqrt(squares)
        self.preconditioner = Preconditioner(self.z, lam, squares)

    def move_to(self, p: Floats) -> None:
        """Become H at the reader whose probabilities are ``p``, a row per image."""
        self.p = p.T[1:].astype(self.z.dtype, copy=False)  # Classes 1 and up.
        self.preconditioner.update(p)

    def times(self, v: Floats) -> Floats:
        """Return H v, from two products with the data."""
        self.preconditioner.products += 1
        # In place, and the way round that BLAS shares best between cores: a seventh faster.
        rates = (v[1:] - v[0]).astype(self.z.dtype) @ self.z.T  # Of the scores,
        rates *= self.p
        rates -= self.p * rates.sum(axis=0)  # of the probabilities,
        rows = (self.z.T @ rates.T).T  # and of the gradient.
        row_0 = -rows.sum(axis=0, keepdims=True, dtype=np.float64)
        product: Floats = np.concatenate([row_0, rows]) + self.lam * v
        return product

    def precondition(self, v: Floats) -> Floats:
        """Return a cheap guess at the u for which H u = v."""
        return self.preconditioner.solve(v)

    def downhill(self, slope: Floats) -> Floats:
        """Return the right-hand side of Newton's equations."""
        return -slope


class CarefulHessian(Hessian):
    """Slower, but right for a class whose curvature is 1e-15 of the others'.

    Large pixels give that to any class that can be separated from the rest.
    """

    def move_to(self, p: Floats) -> None:
        self.p, self.likeliest = p, p.argmax(axis=1, keepdims=True)
        self.preconditioner.update(p)

    def times(self, v: Floats) -> Floats:
        self.preconditioner.products += 1
        u = self.z @ v.T
        u -= np.take_along_axis(u, self.likeliest, axis=1)  # So no large terms cancel.
        rates: Floats = self.p * (u - np.vecdot(self.p, u)[:, None])
        product: Floats = rates.T @ self.z + self.lam * v
        return product

    def downhill(self, slope: Floats) -> Floats:
        # Rounding keeps the rows from adding up to zero. Charge it to the large ones.
        sizes = np.abs(slope) + np.finfo(np.float64).tiny
        excess: Floats = sizes / sizes.sum(axis=0) * slope.sum(axis=0)
        return excess - slope
