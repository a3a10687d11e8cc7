"""``fit`` against scikit-learn's best solver, and against itself on more rows."""

import tracemalloc
import warnings
from functools import partial
from statistics import geometric_mean

import numpy as np
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

import reader_core as rc

from . import problems
from .measure import Row, race, timed

TOL = 1e-6


def ours(images, labels, lam):
    return rc.fit(rc.Dataset(images, labels), lam, TOL).theta


def stop_after(iterations, labels):
    """Return the settings that keep scikit-learn going for so many iterations."""
    return {"tol": TOL / len(labels) / 100, "max_iter": iterations}


def theirs(inputs, labels, lam, solver, iterations=None):
    """Return scikit-learn's reader for our J, and the iterations that it used.

    Without a number of iterations, it stops by its own default rule.
    """
    # For two classes it stores only w = theta[1] - theta[0], whose penalty is lam/4 |w|².
    binary = labels.max() == 1
    stop = stop_after(iterations, labels) if iterations else {}
    alpha = lam / 2 if binary else lam
    model = LogisticRegression(alpha=alpha, fit_intercept=False, solver=solver, **stop)
    with warnings.catch_warnings(action="ignore"):  # It warns whenever it is cut short.
        w = model.fit(inputs, labels).coef_
    return (np.vstack([-w, w]) / 2 if binary else w), int(model.n_iter_[0])


def gradient_norm(theta, inputs, labels, lam):
    errors = softmax(inputs @ theta.T, axis=1)
    errors[np.arange(len(labels)), labels] -= 1
    return np.linalg.norm(errors.T @ inputs + lam * theta)


def fewest_iterations(run, norm, used):
    while used > 1 and norm(run(used - 1)[0]) <= TOL:
        used -= 1
    return used


@threadpool_limits.wrap(limits=1)
def contenders(inputs, labels, lam):
    """Return the solvers that might be fastest, each stopped as soon as it reaches TOL.

    A solver that stops by itself within ten times TOL counts as having arrived.
    One is dropped when, on one thread and still short of TOL, it has taken twice as
    long as the best. ``newton-cholesky`` is not tried on a Hessian of over 2,000 rows.
    """

    def norm(theta):
        return gradient_norm(theta, inputs, labels, lam)

    hessian_rows = labels.max() * inputs.shape[1]
    solvers = ["newton-cg", "lbfgs"]
    if hessian_rows <= 2000:
        solvers.insert(0 if hessian_rows < 350 else 2, "newton-cholesky")
    found, best = {}, np.inf
    for solver in solvers:
        run = partial(theirs, inputs, labels, lam, solver)
        for limit in [2**i for i in range(15)] if found else [200]:
            took, (theta, used) = timed(partial(run, limit))
            if used < limit or norm(theta) <= TOL or took > 2 * best:
                break
        if norm(theta) <= (10 * TOL if used < limit else TOL):
            used = fewest_iterations(run, norm, used)
            found[solver], best = partial(run, used), min(best, took)
    assert found, "no solver of scikit-learn's reached the tolerance"
    return found


def compare(name, images, labels, lam, **targets):
    """Our time includes building the Dataset; theirs leaves out the column of ones."""
    inputs = np.column_stack([np.ones(len(images)), images])
    assert gradient_norm(ours(images, labels, lam), inputs, labels, lam) <= TOL
    peers = contenders(inputs, labels, lam)
    mine, *times = race(partial(ours, images, labels, lam), *peers.values())
    time, solver = min(zip(times, peers, strict=True))
    shape = f"{len(images):,} × {images.shape[1]}, {labels.max() + 1} classes, λ = {lam}"
    return Row(f"`fit`: {name}, {shape}; against `{solver}`", mine, time, **targets)


def book():
    yield compare("the book's digits", *problems.digits(), 1, floor=3)


def defaults():
    """``fit`` still goes to TOL, but each peer stops where it would if left alone."""
    images, labels = problems.digits()
    inputs = np.column_stack([np.ones(len(images)), images])
    peers = {
        solver: partial(theirs, inputs, labels, 1, solver)
        for solver in ["lbfgs", "newton-cg", "newton-cholesky", "sag", "saga"]
    }
    mine, *times = race(partial(ours, images, labels, 1), *peers.values())
    for (solver, peer), time in zip(peers.items(), times, strict=True):
        norm = gradient_norm(peer()[0], inputs, labels, 1)
        what = f"`{solver}` at its default tolerance, which leaves a gradient of {norm:.2g}"
        yield Row(f"`fit`: the book's digits; against {what}", mine, time)


def shapes():
    times = []
    for problem in problems.shapes():
        yield (row := compare(*problem, floor=1, goal=2))
        times.append((row.ours, row.peer))
    means = map(geometric_mean, zip(*times, strict=True))
    yield Row(f"`fit`: geometric mean of those {len(times)}", *means, floor=2.5, goal=4)


def peak_megabytes(images, labels):
    tracemalloc.start()
    ours(images, labels, 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def scaling():
    """Tenfold growth is the ideal; the goal of 12 allows for outgrowing a cache."""
    large, small = problems.digits(38_230), problems.digits(3823)
    sets = [rc.Dataset(*large), rc.Dataset(*small)]
    times = race(*(partial(rc.fit, data) for data in sets))
    steps = [len(list(rc.newton(data))) - 1 for data in sets]
    what = "38,230 rows against 3,823"
    yield Row(f"a Newton step: {what}", *np.divide(times, steps), 18, goal=12, at_most=True)
    times = race(*(partial(rc.gradient, np.zeros(650), data) for data in sets))
    yield Row(f"a gradient: {what}", *times, 18, goal=12, at_most=True)
    peak = peak_megabytes(*large)
    yield Row(f"peak memory: {what}", peak, peak_megabytes(*small), 12, "MB", at_most=True)
    what = "peak memory of `Dataset` and `fit`: 38,230 rows against the images"
    yield Row(what, peak, large[0].nbytes / 1e6, 3, "MB", at_most=True)
