"""The functions with which a student looks at an array. The page does the drawing."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .screen import screen

LONGEST_SIDE = 64
MOST_CLASSES = 100
MOST_POINTS = 100_000
LARGEST = 1e300  # leaves room to work out an axis


def _is_square(size: int) -> bool:
    return 0 < size <= LONGEST_SIDE**2 and math.isqrt(size) ** 2 == size


def _finite(values: ArrayLike) -> NDArray[np.float64]:
    array = np.asarray(values, dtype=float)
    if not np.isfinite(array).all():
        raise ValueError("cannot draw NaN or infinity")
    return array


def _draw_square(array: NDArray[np.float64], title: object, limit: float | None) -> None:
    shape = array.squeeze().shape
    if not _is_square(array.size) or len(shape) > 2 or len(set(shape)) > 1:
        raise ValueError(
            f"an array of shape {array.shape} is not one square picture, such as (64,) or "
            f"(8, 8), with at most {LONGEST_SIDE} pixels a side"
        )
    screen.draw("image", values=array.ravel().tolist(), title=str(title), limit=limit)


def show_image(image: ArrayLike, title: object = "") -> None:
    """Draw a square image whose pixels run from 0 (paper) to 1 (ink)."""
    _draw_square(_finite(image), title, None)


def show_weights(weights: ArrayLike, title: object = "") -> None:
    """Draw a reader's weight pictures, one row of it, or any square of signed numbers."""
    array = _finite(weights)
    if array.ndim == 2 and len(array) <= MOST_CLASSES and _is_square(array.shape[1] - 1):
        if title != "":
            print(title)
        screen.draw("reader", theta=array.tolist())
        return
    if array.ndim == 1 and _is_square(array.size - 1):
        array = array[1:]  # the bias
    _draw_square(array, title, float(np.abs(array).max(initial=0)))


def _domain(values: NDArray[np.float64], log: bool = False) -> list[float]:
    low, high = float(values.min()), float(values.max())
    if log:
        power = math.floor(math.log10(low))
        return [10.0**power, 10.0 ** max(power + 1, math.ceil(math.log10(high)))]
    margin = max(1, abs(low)) * (low == high)
    return [low - margin, high + margin]


def show_curve(
    first: ArrayLike,
    second: ArrayLike | Mapping[Any, ArrayLike] | None = None,
    /,
    *,
    x_label: str = "x",
    y_label: str = "y",
    log: bool = False,
) -> None:
    """Draw ``show_curve(y)``, ``show_curve(x, y)`` or ``show_curve(x, {name: y, ...})``.

    ``log`` makes the y axis logarithmic. A value that the axis cannot hold leaves a gap.
    """
    named = second if isinstance(second, Mapping) else {"": first if second is None else second}
    ys = [np.asarray(y, dtype=float) for y in named.values()]
    x = _finite(np.arange(ys[0].size) if second is None else first)
    if x.ndim != 1 or not ys or any(y.shape != x.shape for y in ys):
        shapes = ", ".join(str(each.shape) for each in [x, *ys])
        raise ValueError(f"x and y must be flat and equally long, but have shapes {shapes}")
    table = np.array(ys)
    if table.size > MOST_POINTS:
        raise ValueError(f"at most {MOST_POINTS:,} points can be drawn, not {table.size:,}")
    drawable = (table < LARGEST) & (table > (1 / LARGEST if log else -LARGEST))
    if not drawable.any(axis=1).all():
        raise ValueError(f"a curve needs a finite{', positive' * bool(log)} value")
    screen.draw(
        "curve",
        x=x.tolist(),
        ys=np.where(drawable, table.astype(object), np.array(None)).tolist(),
        x_domain=_domain(x),
        y_domain=_domain(table[drawable], log),
        x_label=str(x_label),
        y_label=str(y_label),
        names=[str(name) for name in named],
        log=bool(log),
    )


def fresh_namespace() -> dict[str, Any]:
    """What a student's code finds already defined."""
    shows = (show_image, show_weights, show_curve)
    return {"__name__": "__main__", **{show.__name__: show for show in shows}}
