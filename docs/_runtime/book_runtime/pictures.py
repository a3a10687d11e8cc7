"""The functions with which a student looks at an array.

They check and prepare the numbers. The page or, in a notebook, matplotlib does the drawing.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

LONGEST_SIDE = 64
MOST_CLASSES = 100
MOST_POINTS = 100_000
NARROW = 5e-4  # a range, as a share of the values in it
TINY = 1e-300  # a smaller unit could round to 0


def _is_square(size: int) -> bool:
    return 0 < size <= LONGEST_SIDE**2 and math.isqrt(size) ** 2 == size


def _finite(values: ArrayLike) -> NDArray[np.float64]:
    array = np.asarray(values, dtype=float)
    if not np.isfinite(array).all():
        raise ValueError("cannot draw NaN or infinity")
    return array


def _thumbnail(array: NDArray[np.float64]) -> NDArray[np.float64]:
    """Centred on a square of paper. Each block shows its darkest dot, so thin lines stay."""
    block = -(-max(array.shape) // LONGEST_SIDE)
    side = -(-max(array.shape) // block)
    margins = [(gap // 2, gap - gap // 2) for gap in side * block - np.array(array.shape)]
    return np.pad(array, margins).reshape(side, block, side, block).max(axis=(1, 3))


def _axis(values: NDArray[np.float64], label: object) -> tuple[Any, dict[str, Any]]:
    """The values in a unit that keeps the ticks short, None for a gap; and their axis."""
    finite = np.isfinite(values)
    least, most = values[finite].min(), values[finite].max()
    if 0 < most / 2 - least / 2 < NARROW * abs(least):  # the ticks would all look alike
        offset = float(f"{least:.5g}")
        values, label = values - offset, f"{label} {'+' if offset < 0 else '−'} {abs(offset):g}"
    largest = np.abs(values[finite]).max()
    if largest > TINY and not 0.01 <= largest < 100_000:
        unit = 10.0 ** math.floor(math.log10(largest))
        values, label = values / unit, f"{label}, in units of {unit:.0e}"
    low, high = float(values[finite].min()), float(values[finite].max())
    margin = low == high
    points = np.where(finite, values, np.array(None)).tolist()
    return points, {"label": str(label), "domain": [low - margin, high + margin]}


@dataclass(frozen=True)
class Pictures:
    draw: Callable[..., None]  # takes a kind and its fields, as in python/protocol.ts

    def functions(self) -> dict[str, Any]:
        shows = (self.show_image, self.show_weights, self.show_curve)
        return {show.__name__: show for show in shows}

    def _draw_square(
        self, array: NDArray[np.float64], title: object, limit: float | None
    ) -> None:
        shape = array.squeeze().shape
        if not _is_square(array.size) or len(shape) > 2 or len(set(shape)) > 1:
            raise ValueError(
                f"an array of shape {array.shape} is not one square picture, such as (64,) or "
                f"(8, 8), with at most {LONGEST_SIDE} pixels a side"
            )
        self.draw("image", values=array.ravel().tolist(), title=str(title), limit=limit)

    def show_image(self, image: ArrayLike, title: object = "") -> None:
        """Draw an image whose pixels run from 0 (paper) to 1 (ink)."""
        array = _finite(image)
        is_large = array.ndim == 2 and min(array.shape) > LONGEST_SIDE
        self._draw_square(_thumbnail(array) if is_large else array, title, None)

    def show_weights(self, weights: ArrayLike, title: object = "") -> None:
        """Draw a reader's weight pictures, one row of it, or any square of signed numbers."""
        array = _finite(weights)
        has_bias = array.ndim > 0 and array.shape[-1] > 2 and _is_square(array.shape[-1] - 1)
        if has_bias and array.ndim == 2 and len(array) <= MOST_CLASSES:
            if title != "":
                print(title)
            self.draw("reader", theta=array.tolist())
            return
        if has_bias and array.ndim == 1:
            array = array[1:]  # the bias
        self._draw_square(array, title, float(np.abs(array).max(initial=0)))

    def show_curve(
        self,
        first: ArrayLike,
        second: ArrayLike | Mapping[Any, ArrayLike] | None = None,
        /,
        *,
        x_label: str = "x",
        y_label: str = "y",
        log: bool = False,
    ) -> None:
        """Draw ``show_curve(y)``, ``show_curve(x, y)`` or ``show_curve(x, {name: y, ...})``.

        ``log`` draws the base-10 logarithm of y. NaN and infinity leave gaps.
        """
        named = (
            second if isinstance(second, Mapping) else {"": first if second is None else second}
        )
        ys = [np.asarray(y, dtype=float) for y in named.values()]
        x = _finite(np.arange(ys[0].size) if second is None else first)
        if x.ndim != 1 or not ys or any(y.shape != x.shape for y in ys):
            shapes = ", ".join(str(each.shape) for each in [x, *ys])
            raise ValueError(f"x and y must be flat and equally long, but have shapes {shapes}")
        table = np.array(ys)
        if table.size > MOST_POINTS:
            raise ValueError(f"at most {MOST_POINTS:,} points can be drawn, not {table.size:,}")
        if log:
            with np.errstate(divide="ignore", invalid="ignore"):
                table, y_label = np.log10(table), f"log₁₀ {y_label}"
        if not np.isfinite(table).any(axis=1).all():
            raise ValueError(f"a curve needs a finite{', positive' * bool(log)} value")
        (across, x_axis), (up, y_axis) = _axis(x, x_label), _axis(table, y_label)
        names = [str(name) for name in named]
        self.draw("curve", x=across, ys=up, x_axis=x_axis, y_axis=y_axis, names=names)


# For the build, whose pictures are its figures. A cell draws these when a student runs it.
UNDRAWN = Pictures(lambda kind, **fields: None).functions()
