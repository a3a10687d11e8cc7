"""Check a gradient against finite differences."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._validation import Floats, finite, numbers


@dataclass(frozen=True)
class GradientCheck:
    """The result of ``check_gradient``: true if it ``passed``.

    ``error`` is the largest gap between the gradient and the measured slopes.
    ``verdict`` says in words what was found; printing the check shows it.

    >>> check = rc.check_gradient(rc.penalty, lambda theta: theta, [1, 2])
    >>> check.passed, check.error < 1e-9
    (True, True)
    """

    passed: bool
    error: float
    verdict: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.verdict


def check_gradient(
    function: Callable[[Floats], float],
    gradient: Callable[[Floats], ArrayLike],
    theta: ArrayLike,
) -> GradientCheck:
    """Compare ``gradient(theta)`` with central differences of ``function``.

    Each entry must agree to about six digits, or to within what differences
    can resolve: about 1e-9, times the function's value if that is over 1.
    Expect two calls of ``function`` per entry, and more to explain a failure.

    >>> rc.check_gradient(rc.penalty, lambda theta: 2 * theta, [1, 2])
    Failed: entry [1] is 4, but the slope is 2. The penalty looks doubled.
    """
    theta = finite(theta, "theta")

    def value(point: Floats) -> float:
        result = numbers(function(point), "the function's value")
        if result.size != 1 or not np.isfinite(result):
            raise ValueError("function must give one finite number near theta")
        return float(result.item())

    def slope(point: Floats, i: int, h: float = 1e-5) -> float:
        up, down = point.copy(), point.copy()
        nudge = h * max(1, abs(point.flat[i]))
        up.flat[i] += nudge
        down.flat[i] -= nudge
        return (value(up) - value(down)) / float(2 * nudge)

    def compare(point: Floats) -> tuple[Floats, Floats]:
        claimed = finite(gradient(point.copy()), "the gradient")
        if claimed.shape not in (point.shape, (point.size,)):
            raise ValueError(
                f"the gradient has shape {claimed.shape}, but theta has shape {point.shape}"
            )
        entries = range(point.size)
        return claimed.flatten(), np.array([slope(point, i) for i in entries])

    claimed, measured = compare(theta)
    gaps = np.abs(claimed - measured)
    rounding = 1e-9 * max(1, abs(value(theta.copy())))
    allowed = 1e-6 * np.abs(measured) + rounding / np.abs(theta.ravel()).clip(min=1)
    for i in np.argsort(-gaps).tolist():
        # Doubling the nudge shows how far the difference itself may be off.
        excess = gaps[i] - allowed[i]
        if excess > 0 and excess > abs(slope(theta, i, 2e-5) - measured[i]):
            break
    else:
        verdict = "Passed: the gradient agrees with finite differences."
        if not theta.any():
            verdict += " A penalty has no slope at 0, so try elsewhere too."
        return GradientCheck(True, float(gaps.max()), verdict)
    entry = [int(j) for j in np.unravel_index(i, theta.shape)]
    # At a minimum several faults look alike, so tell them apart beside it.
    near = np.asarray(theta * np.linspace(1, 1.05, theta.size).reshape(theta.shape))
    verdict = (
        f"Failed: entry {entry} is {claimed[i]:.6g}, but the slope is "
        f"{measured[i]:.6g}.{diagnose(*compare(near), near.ravel())}"
    )
    return GradientCheck(False, float(gaps.max()), verdict)


def diagnose(claimed: Floats, measured: Floats, theta: Floats) -> str:
    """Name the slip that would turn the measured slopes into those claimed."""
    gap = claimed - measured

    def multiples(*parts: Floats) -> Floats:
        """Write the gap as a sum of multiples of the parts; NaN if none fits."""
        columns = np.column_stack(parts)
        factors = np.linalg.lstsq(columns, gap)[0]
        misfit = np.linalg.norm(columns @ factors - gap)
        fits = misfit < 1e-3 * np.linalg.norm(gap) and len(gap) > len(parts)
        return np.where(fits, factors, np.nan)

    if np.isclose(multiples(measured)[0], -2):
        return " The sign looks reversed."
    if (extra := multiples(theta)[0]) < 0:
        return " The penalty looks missing, or too weak."
    if extra > 0:
        return " The penalty looks doubled."
    if (share := 1 + multiples(measured, theta)[0]) > 1e-7 and share < 0.51:
        return f" The loss looks averaged, over about {1 / share:.0f} images."
    return ""
