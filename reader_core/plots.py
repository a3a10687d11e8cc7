"""The pictures that recur in the book. Needs matplotlib: the extra ``[plot]``."""

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import FigureBase
from numpy.typing import ArrayLike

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


def _show_grid(
    ax: Axes, values: ArrayLike, colours: list[str], low: float, high: float
) -> np.ndarray:
    size = np.size(values)
    side = round(size**0.5)
    if side**2 != size:
        raise ValueError(f"{size} numbers make no square picture; is a bias among them?")
    grid = np.reshape(values, (side, side))
    scale = LinearSegmentedColormap.from_list("", colours)
    ax.imshow(grid, cmap=scale, vmin=low, vmax=high, interpolation="none")
    ax.set(xticks=[], yticks=[], frame_on=False)
    return grid


def show_image(ax: Axes, image: ArrayLike, title: str = "") -> None:
    """Draw a square image whose pixels run from 0 (paper) to 1 (ink)."""
    _show_grid(ax, image, [PAPER, INK], 0, 1)
    ax.set_title(title)


def show_weights(
    ax: Axes, weights: ArrayLike, title: str = "", limit: float | None = None
) -> None:
    """Draw signed numbers as a picture, with full colour at ±limit.

    Positive is teal. Negative is plum, with a minus sign unless it is faint.
    """
    limit = limit or float(np.abs(np.asarray(weights)).max()) or 1.0
    grid = _show_grid(ax, weights, [NEGATIVE, PAPER, POSITIVE], -limit, limit)
    rows, columns = np.nonzero(grid < -0.15 * limit)
    dashes = columns[:, None] + [-0.22, 0.22, np.nan]  # NaN lifts the pen
    ax.plot(dashes.ravel(), rows.repeat(3), color=INK, lw=0.7, solid_capstyle="butt")
    ax.set_title(title)


def show_reader(
    fig: FigureBase, theta: ArrayLike, rows: int = 2, limit: float | None = None
) -> None:
    """Draw each class's weight picture, all on one scale. Biases are left out."""
    weights = np.asarray(theta)[:, 1:]
    limit = limit or float(np.abs(weights).max())
    for k, picture in enumerate(weights):
        ax = fig.add_subplot(rows, -(-len(weights) // rows), k + 1)
        show_weights(ax, picture, str(k), limit)


def show_probabilities(ax: Axes, probabilities: ArrayLike, title: str = "") -> None:
    """Draw one bar per class, with the winner picked out and its value written."""
    p = np.asarray(probabilities)
    winner = int(p.argmax())
    classes = range(len(p))
    ax.bar(classes, p, color=[ACCENT if k == winner else MUTED for k in classes])
    ax.text(winner, p[winner] + 0.03, f"{p[winner]:.2f}", ha="center", color=ACCENT)
    ax.set(xticks=classes, yticks=[0, 0.5, 1], ylim=(0, 1.15), title=title)
    ax.tick_params(axis="x", length=0)
