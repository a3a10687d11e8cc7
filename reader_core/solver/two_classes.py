"""The Hessian for two classes, where only the difference of the two rows moves a loss."""

import numpy as np

from .._validation import Floats
from .hessian import Hessian

NARROW = 64  # Columns. Up to here, a good block soon pays for itself.
FINE_SAMPLE = 400  # Images per column: enough for one product to settle most steps.
STALE = 0.2  # The block is rebuilt when this share of the images' curvature has moved.
SIGNS = np.array([[-1.0], [1.0]])  # Class 0's row is minus class 1's.


class TwoClassHessian(Hessian):
    """The preconditioner's one block is all of H, so it is worth building well."""

    built_from: Floats | float = 0.0  # The weights at the last build.

    def move_to(self, p: Floats) -> None:
        weights, width = p[:, 0] * p[:, 1], self.z.shape[1]
        self.weights = weights.astype(self.z.dtype, copy=False)
        if width > NARROW:
            self.preconditioner.update(p)
        elif np.abs(weights - self.built_from).sum() >= STALE * weights.sum():
            self.preconditioner.build(2 * weights[None], FINE_SAMPLE * width)
            self.built_from = weights

    def times(self, v: Floats) -> Floats:
        self.preconditioner.products += 1
        rates = self.z @ (v[1] - v[0]).astype(self.z.dtype)
        rates *= self.weights
        product: Floats = SIGNS * (rates @ self.z) + self.lam * v
        return product
