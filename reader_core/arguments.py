"""Turn what the caller passed into numbers, or say what is wrong with it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]


def finite(values: ArrayLike, name: str) -> Floats:
    array = np.asarray(values, dtype=np.float64)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite, but there is a NaN or an infinity")
    return array


def positive(value: float, name: str, *, or_zero: bool = False) -> float:
    if not (0 < value < np.inf or (or_zero and value == 0)):
        raise ValueError(f"{name} must be positive{' or 0' * or_zero}, not {value}")
    return float(value)


def as_reader(theta: ArrayLike, n_pixels: int) -> Floats:
    array = finite(theta, "theta")
    if array.ndim == 1 and array.size % (1 + n_pixels) == 0:
        return array.reshape(-1, 1 + n_pixels)
    if array.ndim != 2 or array.shape[1] != 1 + n_pixels:
        raise ValueError(f"theta has shape {array.shape}, not (classes, {1 + n_pixels})")
    return array
