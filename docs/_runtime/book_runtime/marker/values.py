"""When two results are the same answer."""

from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Numbers = NDArray[np.float64]
TOLERANCE = 1e-6  # far above the rounding of any sound method, and below any slip
SPECK = 1e-12  # what rounding may leave in place of 0, which has no scale of its own


def as_array(value: Any) -> NDArray[Any] | None:
    """A list, a tuple, an array or a scalar of any real type; None for anything else."""
    try:
        array = np.asarray(value)
    except ValueError:  # rows of unequal length
        return None
    is_real = array.dtype.kind in "biuf" or all(isinstance(each, Real) for each in array.flat)
    return array if is_real else None


def as_numbers(value: Any) -> Numbers | None:
    return None if (array := as_array(value)) is None else array.astype(float)


def excess(got: Numbers, wanted: Numbers) -> Numbers:
    """Each entry's error, as a multiple of what is allowed. NaN counts as infinite."""
    sizes = np.where(np.isfinite(wanted), np.abs(wanted), 0)
    # An entry near 0 inherits the rounding of the large ones that cancelled in it.
    allowed = TOLERANCE * (sizes + sizes.max()) if sizes.any() else np.float64(SPECK)
    if (sizes % 1 == 0).all() and (sizes < 1 / SPECK).all():  # a count, perhaps
        allowed = np.minimum(allowed, 0.25)
    with np.errstate(all="ignore"):
        errors = np.where(got == wanted, 0, np.abs(got - wanted) / allowed)
    return np.where(np.isnan(errors), np.inf, errors)


def is_whole(array: NDArray[Any]) -> bool:
    return array.dtype.kind != "f" and all(
        isinstance(x, Integral | np.bool) for x in array.flat
    )


def same_whole(got: NDArray[Any], wanted: NDArray[Any]) -> bool:
    """Exactly, unless the way led through floats, as in ``mean * count``."""
    if is_whole(got):
        return bool(got.tolist() == wanted.tolist())
    ours, theirs = got.astype(float), wanted.astype(float)
    return bool((np.abs(ours - theirs) <= (SPECK * (1 + np.abs(theirs))).clip(max=0.25)).all())


def same_parts(result: Any, expected: Any) -> bool:
    """Several results, each on a scale of its own; or else text, and whatever is no number."""
    result, expected = (
        x.tolist() if isinstance(x, np.ndarray) else x for x in (result, expected)
    )
    match result, expected:
        case tuple() | list(), tuple() | list():
            return len(result) == len(expected) and all(
                map(same, result, expected, strict=True)
            )
        case dict(), dict():
            keys = expected.keys()
            return result.keys() == keys and all(
                same(result[key], expected[key]) for key in keys
            )
    return bool(result == expected)


def same(result: Any, expected: Any, essence: Callable[[Numbers], Any] | None = None) -> bool:
    if isinstance(expected, tuple) or (wanted := as_array(expected)) is None:
        return same_parts(result, expected)
    if (got := as_array(result)) is None or got.shape != wanted.shape:
        return False
    if essence:
        with np.errstate(all="ignore"):
            return same(essence(got.astype(float)), essence(wanted.astype(float)))
    if is_whole(wanted):
        return same_whole(got, wanted)
    return bool((excess(got.astype(float), wanted.astype(float)) <= 1).all())
