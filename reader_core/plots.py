"""The pictures that recur in the book. Needs matplotlib: the extra ``[plot]``."""

import typing
from math import isqrt

import matplotlib.style
import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import ArrayLike

from ._validation import Floats, as_reader, finite

if typing.TYPE_CHECKING:  # slow to import, and the book's build wants only the colours
    from matplotlib.axes import Axes
    from matplotlib.figure import FigureBase

# One colour per idea.
LOSS, PENALTY, OBJECTIVE = "#1d63ad", "#8f6500", "#b4431a"
TEXT, MUTED, FAINT, ACCENT = "#22272e", "#626a75", "#d5d9df", "#0a736e"
# Pictures are ink on paper, and stay so on a dark page.
PAPER, INK, POSITIVE, NEGATIVE = "#f5f2ea", "#16191d", "#05706b", "#a12a86"


def use_book_style() -> None:
    """Make matplotlib draw as the book does."""
    matplotlib.style.use(
        {
            "axes.edgecolor": MUTED,
            "axes.labelcolor": TEXT,
            "axes.prop_cycle": f"cycler(color={[TEXT, ACCENT, MUTED]})",
            "axes.spines.right": False,
            "axes.spines.top": False,
            "axes.titlesize": "medium",
            "figure.constrained_layout.use": True,
            "figure.figsize": (6.4, 3.0),
            "font.size": 11,
            "legend.frameon": False,
            "lines.linewidth": 2,
            "text.color": TEXT,
            "xtick.color": MUTED,
            "ytick.color": MUTED,
        }
    )


def _square(values: ArrayLike, name: str) -> Floats:
    array = finite(values, name)
    side = isqrt(array.size)
    if array.squeeze().ndim > 1 and array.squeeze().shape != (side, side):
        raise ValueError(
            f"shape {array.shape} is not one square picture; draw one at a time, "
            f"as in `{name}[0]`"
        )
    if side**2 != array.size:
        raise ValueError(f"{array.size} numbers make no square picture; is a bias among them?")
    return array.reshape(side, side)


def _weight_rows(theta: ArrayLike) -> Floats:
    array = finite(theta, "theta")
    # Each row is a bias and a square. A flat theta may allow several widths:
    # 650 is 10 × (1 + 8²), but also 2 × (1 + 18²). The book's sizes come first.
    widths = [1 + side**2 for side in range(1, 1 + isqrt(array.size))]
    if array.ndim == 1:
        widths = [w for w in widths if w > 2 and array.size % w == 0]
        widths = [w for w in widths if w == 65 or array.size == 10 * w] or widths
        if len(widths) > 1:
            raise ValueError(
                f"a flat theta of {array.size} numbers can be drawn in several ways; "
                "pass `np.reshape(theta, (n_classes, -1))`"
            )
    else:
        widths = [w for w in widths if array.shape[1:] == (w,)]
    if not widths:
        raise ValueError(
            f"theta has shape {array.shape}, but each row must be a bias and a square picture"
        )
    # One class alone can be drawn, but only if its shape says so.
    return (array if array.ndim == 2 else as_reader(array, (widths[0] - 1,)))[:, 1:]


def _show_grid(ax: Axes, grid: Floats, colours: list[str], low: float, high: float) -> None:
    scale = LinearSegmentedColormap.from_list("", colours)
    ax.imshow(grid, cmap=scale, vmin=low, vmax=high, interpolation="none")
    ax.set(xticks=[], yticks=[], frame_on=False)


def show_image(ax: Axes, image: ArrayLike, title: str = "") -> None:
    """Draw one square image, flat or not, whose pixels run from 0 (paper) to 1 (ink)."""
    _show_grid(ax, _square(image, "image"), [PAPER, INK], 0, 1)
    ax.set_title(title)


def show_weights(
    ax: Axes, weights: ArrayLike, title: str = "", limit: float | None = None
) -> None:
    """Draw signed numbers as a picture, with full colour at ±limit.

    Positive is teal. Negative is plum, with a minus sign unless it is faint.
    """
    grid = _square(weights, "weights")
    limit = limit or float(np.abs(grid).max()) or 1.0
    _show_grid(ax, grid, [NEGATIVE, PAPER, POSITIVE], -limit, limit)
    rows, columns = np.nonzero(grid < -0.15 * limit)
    dashes = columns[:, None] + [-0.22, 0.22, np.nan]  # NaN lifts the pen
    ax.plot(dashes.ravel(), rows.repeat(3), color=INK, lw=0.7, solid_capstyle="butt")
    ax.set_title(title)


def show_reader(
    fig: FigureBase, theta: ArrayLike, rows: int = 2, limit: float | None = None
) -> None:
    """Draw each class's weight picture, all on one scale. Biases are left out.

    A flat ``theta`` that could be cut into squares in several ways is taken to
    have ten classes or 8 × 8 pixels. If that does not settle it, it is refused.
    """
    weights = _weight_rows(theta)
    limit = limit or float(np.abs(weights).max())
    for k, picture in enumerate(weights):
        ax = fig.add_subplot(rows, -(-len(weights) // rows), k + 1)
        show_weights(ax, picture, str(k), limit)


def show_probabilities(ax: Axes, probabilities: ArrayLike, title: str = "") -> None:
    """Draw one bar per class, with the winner picked out and its value written."""
    p = finite(probabilities, "probabilities").squeeze()
    if p.ndim != 1:
        raise ValueError(
            f"shape {p.shape} is not one image's probabilities; draw one at a time, "
            "as in `probabilities[0]`"
        )
    winner = int(p.argmax())
    classes = range(len(p))
    ax.bar(classes, p, color=[ACCENT if k == winner else MUTED for k in classes])
    # Centred on the first bar of a small plot, the value would cross the axis.
    across, side = (winner, "center") if winner else (-0.4, "left")
    ax.text(across, p[winner] + 0.03, f"{p[winner]:.2f}", ha=side, color=ACCENT)
    ax.set(xticks=classes, yticks=[0, 0.5, 1], ylim=(0, 1.15), title=title)
    ax.tick_params(axis="x", length=0)
