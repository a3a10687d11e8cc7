"""Three ways to turn a noisy gradient into a move."""

from typing import Any, Protocol

import numpy as np

from ._validation import fraction
from .layers import Array


class Method(Protocol):
    def move(self, slope: Array, step_size: float) -> Array: ...


class SGD:
    """Moves against each batch's estimate of the gradient."""

    def move(self, slope: Array, step_size: float) -> Array:
        return -step_size * slope


class Momentum:
    """Moves against the sum of all the estimates, which fades by ``beta`` at each step."""

    def __init__(self, beta: float = 0.9) -> None:
        self.beta = fraction(beta, "beta")
        self.velocity: Any = 0

    def move(self, slope: Array, step_size: float) -> Array:
        self.velocity = self.beta * self.velocity + slope
        move: Array = -step_size * self.velocity
        return move


class Adam:
    """Divides each number's average slope by the root of its average square.

    It has the usual constants: β₁ = 0.9, β₂ = 0.999 and ε = 1e-8.
    """

    def __init__(self) -> None:
        self.slopes: Any = 0
        self.squares: Any = 0
        self.t = 0

    def move(self, slope: Array, step_size: float) -> Array:
        self.t += 1
        self.slopes = 0.9 * self.slopes + 0.1 * slope
        self.squares = 0.999 * self.squares + 0.001 * slope**2
        mean = self.slopes / (1 - 0.9**self.t)
        mean_square = self.squares / (1 - 0.999**self.t)
        move: Array = -step_size * mean / (np.sqrt(mean_square) + 1e-8)
        return move
