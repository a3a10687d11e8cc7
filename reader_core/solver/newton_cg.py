"""The fast solver: Newton's method, by conjugate gradients."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from .._validation import LARGEST, Floats, positive
from ..data import Dataset, as_dataset, zero_reader
from ..loss import evaluate
from ..training import Step
from .hessian import CarefulHessian, Hessian
from .rotation import MOST_DRIFT, Rotated, gradient_noise
from .two_classes import TwoClassHessian

MOST_STEPS = 500
MOST_PRODUCTS = 1000  # In one step.
PATIENCE = 15  # Steps without progress before giving up.
LEVEL = 0.3  # A move may end where the slope is this fraction of what it was.
MOST_STRETCH = 1.5  # The most that a first try adds to a move, in lengths of it.
STALLED = 0.9  # A step that leaves this much of the gradient's norm is no progress.


class Point(NamedTuple):
    """A reader, J, the gradient and its norm, and the probabilities."""

    theta: Floats
    value: float
    slope: Floats
    norm: float
    p: Floats

    def step(self) -> Step:
        return Step(self.theta.copy(), self.value, self.norm)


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
    direction = H.precondition(remainder)
    size = np.vdot(remainder, direction)
    enough = slack**2 * size
    for _ in range(MOST_PRODUCTS):
        bent = H.times(direction)
        curvature = np.vdot(direction, bent)
        if not curvature > 0:  # Only rounding can do this.
            break
        a = size / curvature  # To the lowest point in this direction.
        move, remainder = move + a * direction, remainder - a * bent
        guess = H.precondition(remainder)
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
    if data.n_classes == 2:  # With more classes, this saves nothing.
        # While J has far to fall, its curvature fades on the way and the move is too short.
        t += min(MOST_STRETCH, fall / here.value)
    for _ in range(50):
        theta = here.theta + t * move
        if not np.vdot(theta, theta) < LARGEST**2:  # The penalty would refuse it.
            long, t = t, (short + t) / 2
            continue
        there = survey(theta, data, lam)
        tilt = np.vdot(there.slope, move)
        if there.value < ceiling and abs(tilt) <= LEVEL * fall:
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


def newton_points(here: Point, H: Hessian, data: Dataset, tol: float) -> Iterator[Point]:
    path = []
    while True:
        yield here
        if here.norm <= tol:
            return
        path.append((here.value, here.norm))
        refuse_if_stuck(path, tol)
        # Solve loosely while far away, and more finely near the bottom.
        slack = min(0.2, (here.norm / path[0][1]) ** 0.5)
        H.move_to(here.p)
        move = conjugate_gradients(H, H.downhill(here.slope), slack, tol / 2)
        here = line_search(here, move, data, H.lam)


def newton_steps(data: Dataset, lam: float, tol: float) -> Iterator[Step]:
    """Work in the caller's own axes for as long as their rounding allows."""
    H = (TwoClassHessian if data.n_classes == 2 else Hessian)(data, lam)
    for here in newton_points(survey(zero_reader(data), data, lam), H, data, tol):
        yield here.step()
        if tol < here.norm and tol < gradient_noise(here.theta, H.lengths):
            yield from rotated_steps(here, data, lam, tol)
            return


def rotated_steps(here: Point, data: Dataset, lam: float, tol: float) -> Iterator[Step]:
    """Carry on in rotated axes, but report each step in the caller's."""
    rotated = Rotated(data)
    last = survey(here.theta @ rotated.axes, rotated, lam)
    points = newton_points(last, CarefulHessian(rotated, lam), rotated, tol)
    for there in islice(points, 1, None):  # The first has been reported already.
        here = survey(there.theta @ rotated.axes.T, data, lam)
        yield here.step()
        if here.norm <= tol:
            return
        stalled, last = there.norm > STALLED * last.norm, there
        if stalled and rotated.is_least(there.theta, there.slope, there.p, lam, tol):
            break
    if (drift := np.abs(here.p - last.p).max()) > MOST_DRIFT:
        raise ValueError(
            f"cannot reach {tol=}: the pixels are so large beside their differences that "
            f"rounding in float64 moves a probability by {drift:.1g}; centre and rescale them"
        )


def refuse_if_stuck(path: list[tuple[float, float]], tol: float) -> None:
    """Raise if neither J nor the gradient's norm has improved lately."""
    if len(path) <= PATIENCE:
        return
    before, lately = np.min(path[:-PATIENCE], 0), np.min(path[-PATIENCE:], 0)
    if len(path) > MOST_STEPS:
        cause = f"J is still falling slowly after {MOST_STEPS} steps"
    elif (lately >= before * [1 - 1e-10, STALLED]).all():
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

    There is one exception. If rounding alone can move the gradient by ``tol``,
    as it can beside a column of Unix seconds, ``gradient_norm`` may be larger,
    even much larger. The reader has then been found in rotated axes, where the
    gradient is checked to be rounding or too small to lower J by ``tol``.
    Rotating it back changed no probability on ``data`` by more than 1e-4.

    Failing both, or after 500 steps in either set of axes, ``ValueError`` says
    why. ``lam`` must be positive, or there may be no minimiser.

    >>> best = rc.fit(train)
    >>> round(best.objective, 4), rc.mistakes(best.theta, train)
    (593.0346, 75)
    """
    return deque(newton(data, lam, tol), maxlen=1)[0]
