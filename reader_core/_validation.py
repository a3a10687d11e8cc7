"""Turn what the caller passed into numbers, or say what is wrong with it."""

from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]

LARGEST = 1e50  # Products of a few such numbers still fit in a float.


def numbers(values: ArrayLike, name: str) -> Floats:
    try:
        array = np.asarray(values)
        if array.dtype.kind in "biufO" and not np.ma.is_masked(values):
            return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        pass
    raise TypeError(
        f"{name} must be an array of real numbers, with none missing and "
        f"rows of equal length; this {type(values).__name__} is not"
    )


def finite(values: ArrayLike, name: str, largest: float = np.inf) -> Floats:
    array = numbers(values, name)
    if array.size == 0:
        raise ValueError(f"{name} must not be empty")
    flat = array.ravel(order="K")
    # One quick pass clears almost every array: a NaN would spoil the sum.
    if not np.vdot(flat, flat) < largest * largest:
        if not np.isfinite(flat).all():
            raise ValueError(f"{name} must be finite, with no NaN or infinity")
        if np.abs(flat).max() > largest:
            raise ValueError(f"{name} must stay within the limit of ±{largest}")
    return array


def positive(value: float, name: str, *, or_zero: bool = False) -> float:
    if not isinstance(value, float | Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if not (0 < value < np.inf or (or_zero and value == 0)):
        wanted = "positive or 0" if or_zero else "positive"
        raise ValueError(f"{name} must be finite and {wanted}, not {value}")
    return float(value)


def count(value: int, name: str) -> int:
    if not isinstance(value, Integral):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if value < 0:
        raise ValueError(f"{name} cannot be negative, but is {value}")
    return int(value)


def as_images(images: ArrayLike) -> Floats:
    array = numbers(images, "images")
    if array.size == 0:
        raise ValueError("there are no images, or they have no pixels")
    if array.ndim not in (1, 2):
        raise ValueError(
            f"images must have shape (pixels,) or (N, pixels), not "
            f"{array.shape}; flatten with images.reshape(len(images), -1)"
        )
    return array


def as_reader(theta: ArrayLike, n_pixels: int) -> Floats:
    array, width = finite(theta, "theta", LARGEST), 1 + n_pixels
    if array.ndim == 1 and array.size % width == 0:
        return array.reshape(-1, width)
    if array.shape[1:] != (width,):
        hint = "each image must be one flat row, as from image.ravel()"
        if array.ndim == 2 and len(array) == width:
            hint = "it looks transposed, so try theta.T"
        elif array.shape[1:] == (n_pixels,):
            hint = "column 0 must hold the biases"
        raise ValueError(
            f"theta has shape {array.shape}, but images of {n_pixels} pixels "
            f"need (classes, {width}); {hint}"
        )
    return array


def reader_and_images(theta: ArrayLike, images: ArrayLike) -> tuple[Floats, Floats]:
    x = finite(as_images(images), "images", LARGEST)
    return as_reader(theta, x.shape[-1]), x


def reader_and_lam(theta: ArrayLike, lam: float) -> tuple[Floats, float]:
    return finite(theta, "theta", LARGEST), positive(lam, "lam", or_zero=True)
