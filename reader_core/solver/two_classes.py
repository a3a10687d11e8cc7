"""Short cuts for two classes, where only the difference of the two rows moves a loss.

Each image then needs one score and one power, and H is a single block.
"""

import numpy as np

from .._validation import Floats
from ..data import Dataset
from ..loss import penalty
from .hessian import Hessian

FACTORS = 1000  # So many numbers from 1 to 2 can be multiplied without overflow.
NARROW = 64  # Columns. Up to here, a good block soon pays for itself.
FINE_SAMPLE = 400  # Images per column: enough for one product to settle most steps.
STALE = 0.2  # The block is rebuilt when this share of the images' curvature has moved.
SIGNS = np.array([[-1.0], [1.0]])  # Class 0's row is minus class 1's.


class TwoClasses(Dataset):
    """The same data, with a quicker way to J."""

    def __init__(self, data: Dataset) -> None:
        vars(self).update(vars(data))

    def evaluate(self, theta: Floats, lam: float) -> tuple[float, Floats, Floats]:
        """Return what ``loss.evaluate`` does, in a third of the time."""
        z, y = self.inputs, self.one_hot[:, 1]
        lead = z @ (theta[1] - theta[0])  # Class 1's score, less class 0's.
        ahead = lead > 0
        power = np.exp(-np.abs(lead))  # The loser's. The winner's is 1.
        total = 1 + power
        p = np.maximum(power, [~ahead, ahead])
        p /= total
        # Each loss is log(total), plus the size of the lead if the wrong class has it.
        # Multiplying first saves nearly all the logarithms.
        logs = np.log(np.multiply.reduceat(total, np.arange(0, len(z), FACTORS)))
        value = logs.sum() + lead @ (ahead - y) + penalty(theta, lam)
        return value, SIGNS * ((p[1] - y) @ z) + lam * theta, p.T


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
