"""Check a gradient against finite differences."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._validation import Floats, finite, numbers


@dataclass(frozen=True)
class GradientCheck:
    """The result of ``check_gradient``: true if it ``passed``.

    ``verdict`` begins "Passed", "Failed" or "Cannot tell"; printing the check
    shows it. In the last case, both ``passed`` and ``conclusive`` are false.
    ``error`` is the largest gap between the gradient and the measured slopes.

    >>> check = rc.check_gradient(rc.penalty, lambda theta: theta, [1, 2])
    >>> check.passed, check.error < 1e-9
    (True, True)
    """

    passed: bool
    error: float
    verdict: str
    conclusive: bool = True

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.verdict


@np.errstate(all="ignore")  # A long step may overflow, or leave the function's domain.
def check_gradient(
    function: Callable[[Floats], float],
    gradient: Callable[[Floats], ArrayLike],
    theta: ArrayLike,
) -> GradientCheck:
    """Compare ``gradient(theta)`` with central differences of ``function``.

    To pass, each entry must agree to six digits and three decimal places, or
    to within about 1e-9 of the function's size (1e-5 at most). Where rounding
    or a kink hides the slope, the verdict is "Cannot tell". Expect two calls of
    ``function`` per entry, and more to adapt the step or to explain a failure.

    >>> rc.check_gradient(rc.penalty, lambda theta: 2 * theta, [1, 2])
    Failed: entry [1] is 4, but the slope is 2. The penalty looks doubled.
    """
    J = Probe(function, finite(theta, "theta"))
    claimed, measured = claim(gradient, J.theta), J.slopes()
    size = np.abs(claimed)
    negligible = min(np.clip(1e6 * J.noise, 1e-9 * J.size, 1e-6 * J.size), 1e-5)
    allowed = np.minimum(1e-6 * size, 1e-3) + negligible / J.scale
    # The gradient has rounding errors of its own, which must not fail it.
    excused = size.max() * min(1000 * precision(claimed), 1e-5)
    gaps, blur = np.abs(claimed - measured), J.noise / (J.step * J.scale)
    open_question = ""
    for i in np.argsort(blur - gaps).tolist():
        if gaps[i] + blur[i] <= allowed[i] or (open_question and gaps[i] <= blur[i]):
            continue
        slope, doubt = J.measure(i, claimed[i], allowed[i])
        gaps[i] = abs(claimed[i] - slope)
        entry = [int(j) for j in np.unravel_index(i, J.theta.shape)]
        digits = 6 if gaps[i] > 1e-4 * size[i] else 11
        found = f"entry {entry} is {claimed[i]:.{digits}g}, but the slope is {slope:.{digits}g}"
        if gaps[i] > doubt + allowed[i] + excused:
            verdict = f"Failed: {found}.{diagnose(J, gradient)}"
            return GradientCheck(False, float(np.nanmax(gaps)), verdict)
        if not (open_question or gaps[i] + doubt <= allowed[i]):
            if J.coarse or (precision(claimed) > 1e-10 and doubt < gaps[i]):
                cause = "The precision looks too low, as in float32; compute in float64."
            else:
                cause = "A kink or rounding hides it; try another point, or rescale the inputs."
            open_question = f"Cannot tell: {found}, give or take {doubt:.1g}. {cause}"
    error = float(np.fmax.reduce(gaps))
    if open_question:
        return GradientCheck(False, error, open_question, conclusive=False)
    verdict = "Passed: the gradient agrees with finite differences."
    if not J.theta.any():
        verdict += " A penalty has no slope at 0, so try elsewhere too."
    return GradientCheck(True, error, verdict)


def claim(gradient: Callable[[Floats], ArrayLike], theta: Floats) -> Floats:
    claimed = finite(gradient(theta.copy()), "the gradient")
    if claimed.shape not in (theta.shape, (theta.size,)):
        raise ValueError(
            f"the gradient has shape {claimed.shape}, but theta has shape {theta.shape}"
        )
    return claimed.flatten()


def precision(values: Floats) -> float:
    """Return the epsilon of the shortest kind of float that holds all these values."""
    kinds = "float16", "float32", "float64"
    kind = next(k for k in kinds if np.array_equal(values.astype(k), values, equal_nan=True))
    return float(np.finfo(kind).eps)


class Probe:
    """A function near ``theta``: its size, its rounding error and its slopes."""

    def __init__(self, function: Callable[[Floats], float], theta: Floats) -> None:
        self.function, self.theta = function, theta
        self.scale = np.abs(theta.ravel()).clip(min=1)  # Steps are fractions of this.
        here = numbers(function(theta.copy()), "the function's value")
        if here.size != 1 or not np.isfinite(here):
            raise ValueError("function must give one finite number at theta")
        self.value = float(here.item())
        # Walk along a line in ever shorter steps. Fourth differences that come
        # from the function's shape shrink with the step; those from rounding stay.
        line = self.scale * np.random.default_rng(0).uniform(-1, 1, theta.size)
        steps = np.outer(np.geomspace(1e-2, 1e-16, 15), np.arange(-4, 5))
        values = np.array([[self.at(h * line) for h in walk] for walk in steps])
        self.size = float(np.abs(values[np.isfinite(values)]).max())
        rough = np.abs(np.diff(values, 4)).max(axis=1) / 4
        # Three lengths in a row that are equally rough mark the level of rounding.
        threes = np.array([rough[:-2], rough[1:-1], rough[2:]])
        low, high = threes.min(axis=0), threes.max(axis=0)
        level = high[(high < 10 * low) & (high < 1e-3 * self.size)]
        self.noise = float(level.max(initial=precision(values) * abs(self.value)))
        self.coarse = self.noise > 1e-10 * self.size
        self.step = 1e-2 if self.coarse else 1e-5

    def at(self, move: Floats) -> float:
        """Return the value at ``theta + move``, or NaN if there is none."""
        try:
            point = np.asarray(self.theta + move.reshape(self.theta.shape))
            return float(np.asarray(self.function(point)).item())
        except ArithmeticError, ValueError:
            return np.nan

    def differences(self, i: int, h: float) -> tuple[float, float]:
        """Return the mean of the slopes to right and left, and half the gap between."""
        move = np.zeros(self.theta.size)
        move[i] = h
        up, down = self.at(move), self.at(-move)
        return (up - down) / (2 * h), (up + down - 2 * self.value) / (2 * h)

    def slopes(self) -> Floats:
        """Return every slope at a first attempt, with one step for all."""
        steps = self.step * self.scale
        return np.array([self.differences(i, h)[0] for i, h in enumerate(steps)])

    def measure(self, i: int, claimed: float, allowed: float) -> tuple[float, float]:
        """Return slope ``i`` from the step that suits it, and how far it may be off."""
        rows: list[tuple[float, float, float]] = []
        for h in self.scale[i] / 4.0 ** np.arange(40):
            slope, bend = self.differences(i, h)
            blur = (self.noise + 1e-15 * h * (abs(slope) + abs(bend))) / h
            # Stop early if the slope has settled, and on the claim.
            if rows and abs(slope - claimed) + abs(slope - rows[-1][0]) + blur <= allowed:
                return slope, blur
            rows.append((slope, bend, blur))
            swamped = blur > 10 * (abs(claimed) + abs(slope) + abs(bend))
            if len(rows) > 4 and (swamped or h < 1e-14 * abs(self.theta.flat[i])):
                break
        slopes, bends, blurs = np.array(rows).T
        # On a smooth curve, a quarter of the step leaves 1/16 of the slope's
        # error and 1/4 of the bend. Remove those parts; what is left is doubt.
        better = (16 * slopes[1:] - slopes[:-1]) / 15
        corners = np.abs(4 * bends[1:] - bends[:-1]) / 3
        doubts = 2 * (np.abs(np.diff(better)) + corners[1:] + blurs[2:])
        better, doubts = better[1:], np.nan_to_num(doubts, nan=np.inf, posinf=np.inf)
        # Trust a long step only if every shorter one bears it out.
        clashes = np.triu(np.abs(better - better[:, None]) > doubts + doubts[:, None])
        best = np.where(clashes.any(axis=1), np.inf, doubts).argmin()
        slope, doubt = better[best], doubts[best]
        # At a kink the bend never shrinks, and there is no one slope to find.
        last = np.flatnonzero(np.abs(bends) > 100 * blurs)[-1:]
        if (np.abs(bends[:-1]) < 2 * np.abs(bends[1:]))[last[last < len(rows) - 1]].any():
            return slope, np.inf
        # Nor is there on the flat tread of a staircase, such as a rounded value makes.
        if slope == 0 and bends[best + 1] == 0 and slopes.any():
            return slope, np.inf
        # If some other step clearly sides with the claim, the evidence is split.
        gap = abs(slope - claimed)
        if (np.abs(better - claimed) + doubts < gap / 10).any():
            doubt = max(doubt, gap)
        return slope, doubt

    def lam(self) -> float:
        """Return the strength of the function's penalty, or NaN if none shows."""
        # Far along an axis, a loss grows like the distance and a penalty like its square.
        found, far = [], 1e30
        for axes in [0], [-1], slice(2):
            move = np.zeros(self.theta.size)
            move[axes] = far
            found.append((self.at(move) + self.at(-move)) / float(move @ move))
        return found[0] if np.ptp(found) < 1e-6 * found[0] and found[0] > 1e-15 else np.nan


def diagnose(J: Probe, gradient: Callable[[Floats], ArrayLike]) -> str:
    """Name the slip that would turn the measured slopes into those claimed."""
    # At a minimum several slips look alike, so tell them apart beside it.
    theta = J.theta.ravel() * np.linspace(1, 1.05, J.theta.size)
    try:
        near = Probe(J.function, theta.reshape(J.theta.shape))
        claimed, measured = claim(gradient, near.theta), near.slopes()
    except ArithmeticError, ValueError:
        return ""
    sizes = np.abs(claimed) + np.abs(measured)
    weights = 1 / (sizes + np.median(sizes) + 1e-9 * sizes.max())  # Even out the entries.
    gap = weights * (claimed - measured)

    def multiple(*parts: Floats) -> float:
        """Write the gap as multiples of the parts; return the first, or NaN."""
        columns = weights[:, None] * np.column_stack(parts)
        if len(gap) <= len(parts) or not np.isfinite(gap).all():
            return np.nan
        factors = np.linalg.lstsq(columns, gap)[0]
        fits = np.linalg.norm(columns @ factors - gap) < 1e-3 * np.linalg.norm(gap)
        return float(factors[0]) if fits else np.nan

    if abs((whole := 1 + multiple(measured)) + 1) < 1e-3:
        return " The sign looks reversed."
    if np.isfinite(extra := multiple(theta)):
        factor = 1 + extra / J.lam()
        if abs(factor) < 1e-5:
            return " The penalty looks missing."
        if abs(factor - 2) < 1e-3:
            return " The penalty looks doubled."
        if abs(factor - 1) > 1e-3:
            return f" The penalty looks multiplied by {factor:.4g}."
        return f" The gap looks like {extra:.4g} times theta, as from a wrong penalty."
    share = 1 + multiple(measured, theta)
    if 1e-7 < share < 0.4 and abs(share * round(1 / share) - 1) < 1e-3:
        return f" The loss looks averaged, over about {1 / share:.0f} images."
    return f" Every entry looks multiplied by {whole:.6g}." if abs(whole) > 1e-7 else ""
