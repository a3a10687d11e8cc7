"""When two results are the same answer."""

from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Numbers = NDArray[np.float64]
TOLERANCE = 1e-6  # far above the rounding of any sound method, and below any slip


def as_numbers(value: Any) -> Numbers | None:
    """A list, a tuple, an array or a scalar of any real type; None for anything else."""
    try:
        array = np.asarray(value)
    except ValueError:  # rows of unequal length
        return None
    if array.dtype.kind in "biuf" or all(isinstance(each, Real) for each in array.flat):
        return array.astype(float)
    return None


def excess(got: Numbers, wanted: Numbers) -> Numbers:
    """Each entry's error, as a multiple of what is allowed. NaN counts as infinite."""
    # An entry near 0 inherits the rounding of the large ones that cancelled in it.
    scale = np.abs(wanted) + np.abs(wanted).max(initial=0.001)
    with np.errstate(over="ignore"):
        errors = np.abs(got - wanted) / (TOLERANCE * scale)
    return np.where(np.isnan(errors), np.inf, errors)


def same(result: Any, expected: Any, essence: Callable[[Numbers], Any] | None = None) -> bool:
    if isinstance(expected, tuple):  # several results, each on a scale of its own
        parts = result.tolist() if isinstance(result, np.ndarray) else result
        fits = isinstance(parts, tuple | list) and len(parts) == len(expected)
        return fits and all(map(same, parts, expected, strict=True))
    got, wanted = as_numbers(result), np.asarray(expected, dtype=float)
    if got is None or got.shape != wanted.shape:
        return False
    if essence:
        with np.errstate(all="ignore"):
            return same(essence(got), essence(wanted))
    return bool((excess(got, wanted) <= 1).all())
