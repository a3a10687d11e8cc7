"""The fast solver: Newton's method, by conjugate gradients."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .._validation import Floats, positive
from ..data import Dataset, as_dataset, zero_reader
from ..loss import evaluate
from ..training import Step
from .curvature import Hessian

MOST_STEPS = 500
PATIENCE = 15  # Steps without progress before giving up.


class Point(NamedTuple):
    """A reader, J, the gradient and its norm, and the probabilities."""

    theta: Floats
    value: float
    slope: Floats
    norm: float
    p: Floats


def survey(theta: Floats, data: Dataset, lam: float) -> Point:
    value, slope, p = evaluate(theta, data, lam)
    return Point(theta, float(value), slope, float(np.linalg.norm(slope)), p)


def conjugate_gradients(
    H: Hessian,
    target: Floats,
    slack: float,
    tol: float,
) -> Floats:
    """Solve H move = target, to a fraction ``slack`` or an error ``tol``."""
    move, remainder = np.zeros(target.shape), target
    direction = H.roughly_solve(remainder)
    size = np.vdot(remainder, direction)
    enough = slack**2 * size
    for _ in range(H.budget):
        bent = H.times(direction)
        curvature = np.vdot(direction, bent)
        if not curvature > 0:  # Only rounding can do this.
            break
        a = size / curvature  # To the lowest point in this direction.
        move, remainder = move + a * direction, remainder - a * bent
        guess = H.roughly_solve(remainder)
        before, size = size, np.vdot(remainder, guess)
        if size <= enough or np.vdot(remainder, remainder) <= tol * tol:
            break
        direction = guess + size / before * direction  # Conjugate.
    return move


@np.errstate(all="ignore")  # A move that overflows is simply too long.
def line_search(here: Point, move: Floats, data: Dataset, lam: float) -> Point:
    """Stretch or shrink the move until it ends where J is lower, and flat."""
    fall = -np.vdot(here.slope, move)
    # Near the bottom, rounding hides the fall of J but not its slope.
    ceiling = here.value + 1e-9 * (1 + here.value)
    best, short, long, t = here, 0.0, np.inf, 1.0
    for _ in range(50):
        there = survey(here.theta + t * move, data, lam)
        tilt = np.vdot(there.slope, move)
        if there.value < ceiling and abs(tilt) <= 0.3 * fall:
            return there
        if there.value < ceiling and tilt < 0:
            best, short = there, t
        else:
            long = t
        t = min(2 * t, (short + long) / 2)
    return best


def newton(
    data: Dataset,
    lam: float = 1.0,
    tol: float = 1e-6,
) -> Iterator[Step]:
    """Yield the zero reader, then each Newton ``Step``, as far as ``fit``.

    >>> steps = list(rc.newton(train))
    >>> round(steps[0].objective), round(steps[-1].objective), len(steps) < 15
    (8803, 593, True)
    """
    return newton_steps(as_dataset(data), positive(lam, "lam"), positive(tol, "tol"))


def newton_steps(data: Dataset, lam: float, tol: float) -> Iterator[Step]:
    here = survey(zero_reader(data), data, lam)
    H, path = Hessian(data, lam), []
    while True:
        yield Step(here.theta.copy(), here.value, here.norm)
        if here.norm <= tol:
            return
        path.append((here.value, here.norm))
        refuse_if_stuck(path, tol)
        # Solve loosely while far away, and more finely near the bottom.
        slack = min(0.2, (here.norm / path[0][1]) ** 0.4)
        H.move_to(here.p.T)
        move = conjugate_gradients(H, -here.slope, slack, tol / 2)
        here = line_search(here, move, data, lam)


def refuse_if_stuck(path: list[tuple[float, float]], tol: float) -> None:
    """Raise if neither J nor the gradient's norm has improved lately."""
    if len(path) <= PATIENCE:
        return
    before, lately = np.min(path[:-PATIENCE], 0), np.min(path[-PATIENCE:], 0)
    if len(path) > MOST_STEPS:
        cause = f"J is still falling slowly after {MOST_STEPS} steps"
    elif (lately >= before * [1 - 1e-10, 0.9]).all():
        cause = "rounding in float64 hides any further progress"
    else:
        return
    raise ValueError(
        f"cannot reach {tol=}: the gradient's norm got down to "
        f"{min(before[1], lately[1]):.2g}, and {cause}; centre and rescale "
        "the pixels, or use a larger tol or lam"
    )


def fit(data: Dataset, lam: float = 1.0, tol: float = 1e-6) -> Step:
    """Return the minimiser of J: a ``Step`` with ``gradient_norm <= tol``.

    ``lam`` must be positive, or there may be no minimiser. ``ValueError`` says
    so if rounding puts ``tol`` out of reach, or 500 steps do not get there.

    >>> best = rc.fit(train)
    >>> round(best.objective, 4), rc.mistakes(best.theta, train)
    (593.0346, 75)
    """
    return deque(newton(data, lam, tol), maxlen=1)[0]
