"""Check a gradient against finite differences."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arguments import Floats, finite


@dataclass(frozen=True)
class GradientCheck:
    """The verdict on a gradient: true if it passed."""

    passed: bool
    error: float
    verdict: str

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.verdict


def check_gradient(
    function: Callable[[Floats], float], gradient: Callable[[Floats], ArrayLike], theta: ArrayLike
) -> GradientCheck:
    """Compare gradient(theta) with central differences of function."""
    theta = finite(theta, "theta")
    nudges = 1e-5 * np.eye(theta.size).reshape(-1, *theta.shape)
    measured = np.array([function(theta + h) - function(theta - h) for h in nudges]) / 2e-5
    error = float(np.abs(measured - np.ravel(gradient(theta))).max())
    return GradientCheck(error < 1e-4, error, "passed" if error < 1e-4 else "failed")
