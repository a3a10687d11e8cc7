"""Axes in which float64 can find the minimiser for very large pixels.

Beside a column of Unix seconds, one rounding of a weight moves the gradient
by far more than 1e-6. With two such columns, that noise also buries the slope
along their difference. Rotating the inputs and theta together changes no
score and no penalty, and gives each large direction an axis to itself, so the
noise stays in those entries of the gradient and the others are clean.
"""

import numpy as np

from .._validation import Floats
from ..data import Dataset

EPSILON = np.finfo(np.float64).eps
ROUNDINGS = 100  # Room for the errors that pile up in a long sum.
MOST_DRIFT = 1e-4  # The most that rounding may be allowed to change a probability.
MOST_CHANGE = 0.01  # Of a score. While an outlier holds J up, each step makes it 1.
GAP = 1e-3  # Times tol: how far each thing that we neglect may leave J above its least.


def gradient_noise(theta: Floats, lengths: Floats) -> float:
    """Estimate the gradient's rounding, from the lengths of the input columns."""
    return float(EPSILON * (1 + (np.abs(theta) @ lengths).max()) * lengths.max())


class Rotated(Dataset):
    """The data with ``inputs @ axes`` as inputs, for the reader ``theta @ axes``."""

    axes: Floats

    def __init__(self, data: Dataset) -> None:
        z, axes = data.inputs, None
        # Two QR factorisations find the principal axes roughly. Unlike an SVD they
        # keep small columns accurate beside huge ones, if the largest come first.
        for _ in range(2):  # The first pass reveals which columns were redundant.
            order = np.argsort(-np.vecdot(z.T, z.T))
            triangle = np.asarray(np.linalg.qr(z[:, order], mode="r"))
            turn = np.linalg.qr(triangle.T).Q[np.argsort(order)]
            z, axes = (turn.T @ z.T).T, turn if axes is None else axes @ turn
        vars(self).update(vars(data), inputs=z, axes=axes)

    def is_least(self, theta: Floats, slope: Floats, p: Floats, lam: float, tol: float) -> bool:
        """Say whether J is at its least here, rounding apart."""
        if self.is_flat(theta, slope, p, lam, tol):
            return True
        # Separable classes leave probabilities too small to register beside 1. Calling
        # them 0 gives a lower bound on J (its dual) that is short by only their sum.
        q = np.where(p < GAP * tol / p.size, 0, p)
        q /= q.sum(axis=1, keepdims=True)
        return self.is_flat(theta, slope + (q - p).T @ self.inputs, q, lam, tol)

    def is_flat(self, theta: Floats, slope: Floats, p: Floats, lam: float, tol: float) -> bool:
        """Say whether each entry of the gradient is negligible, or only rounding."""
        z, sizes = self.inputs, np.abs(self.inputs)
        residuals = np.abs(p - self.one_hot).sum(axis=1)
        # A residual is rounded itself, and inherits the rounding of its scores.
        noise = ROUNDINGS * EPSILON * (1 + residuals * (sizes @ np.abs(theta).max(axis=0)))
        rounding = np.minimum(noise, MOST_DRIFT * residuals) @ sizes
        # No curvature is below lam, so a gradient g can lower J by |g|² / 2 lam at most.
        negligible = np.sqrt(2 * lam * GAP * tol / slope.size)
        rest = np.where(np.abs(slope) <= negligible, 0, slope)
        if not (np.abs(rest) <= rounding).all():
            return False
        # Outliers skew the axes, and then a real slope can pass for rounding. So each
        # class's Newton step from the rest must neither lower J nor change a score.
        ridge = np.sqrt(lam) * np.eye(z.shape[1])
        for row, weights in zip(rest, (p * (1 - p)).T, strict=True):
            stack = np.vstack([np.sqrt(weights)[:, None] * z, ridge])
            root = np.linalg.inv(np.linalg.qr(stack, mode="r"))  # Of the block's inverse.
            move = root @ (row @ root)
            change = np.abs(z[weights > 0] @ move).max(initial=0)
            if not (row @ move <= GAP * tol and change <= MOST_CHANGE):
                return False
        return True
