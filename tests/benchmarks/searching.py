"""A grid search through ``ReaderClassifier``, against one through ``LogisticRegression``."""

import warnings
from functools import partial

import numpy as np
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from threadpoolctl import threadpool_limits

from reader_core.estimator import ReaderClassifier

from . import problems
from .fitting import TOL, contenders, fewest_iterations, gradient_norm, stop_after, theirs
from .measure import Row, race, timed

LAMS = [0.01, 0.1, 1, 10, 100]
FOLDS = StratifiedKFold(5)


def ours(images, labels):
    return GridSearchCV(ReaderClassifier(), {"lam": LAMS}, cv=FOLDS).fit(images, labels)


def peer(model, inputs, labels):
    search = GridSearchCV(model, {"alpha": LAMS}, cv=FOLDS)
    with warnings.catch_warnings(action="ignore"):  # It warns whenever it is cut short.
        return search.fit(inputs, labels)


@threadpool_limits.wrap(limits=1)
def stopped_at_tol(inputs, labels, parts):
    """Return a ``LogisticRegression`` that knows the quickest way to TOL for every fit.

    It takes the fastest solver for each lam, and the fewest iterations for each part.
    """
    plans = {}
    for lam in LAMS:
        runs = contenders(inputs, labels, lam)
        solver = min(runs, key=lambda name: min(timed(runs[name])[0] for _ in range(3)))
        for rows in parts:
            z, y = inputs[rows], labels[rows]
            run = partial(theirs, z, y, lam, solver)
            norm = partial(gradient_norm, inputs=z, labels=y, lam=lam)
            theta, used = run(200)
            assert norm(theta) <= (10 * TOL if used < 200 else TOL)
            stop = stop_after(fewest_iterations(run, norm, used), y)
            plans[lam, y.tobytes()] = {"solver": solver, **stop}

    class Stopped(LogisticRegression):
        def fit(self, X, y):
            vars(self).update(plans[self.alpha, y.tobytes()])
            return super().fit(X, y)

    return Stopped(fit_intercept=False), sorted({plan["solver"] for plan in plans.values()})


def search():
    """Each side fits five folds at five lams, scores them, and refits the best lam."""
    images, labels = problems.digits()
    inputs = np.column_stack([np.ones(len(images)), images])
    parts = [rows for rows, _ in FOLDS.split(images, labels)] + [slice(None)]

    def longest_gradient(reader):
        return max(
            gradient_norm(reader(rows, lam), inputs[rows], labels[rows], lam)
            for rows in parts
            for lam in LAMS
        )

    def our_reader(rows, lam):
        return ReaderClassifier(lam).fit(images[rows], labels[rows]).theta_

    def default_reader(solver, rows, lam):
        return theirs(inputs[rows], labels[rows], lam, solver)[0]

    assert longest_gradient(our_reader) <= TOL
    stopped, solvers = stopped_at_tol(inputs, labels, parts)
    defaults = [
        LogisticRegression(fit_intercept=False, solver=s) for s in ("lbfgs", "newton-cg")
    ]
    calls = [partial(ours, images, labels)]
    calls += [partial(peer, model, inputs, labels) for model in (stopped, *defaults)]
    assert_allclose(*(call().cv_results_["mean_test_score"] for call in calls[:2]))
    mine, time, *times = race(*calls, rounds=3, patience=np.inf)
    what = f"`GridSearchCV`: the book's digits, 5 folds, {len(LAMS)} values of λ; against"
    yield Row(f"{what} `{'` and `'.join(solvers)}`", mine, time, 3)
    for model, time in zip(defaults, times, strict=True):
        norm = longest_gradient(partial(default_reader, model.solver))
        left = f"at its default tolerance, which leaves gradients of up to {norm:.2g}"
        yield Row(f"{what} `{model.solver}` {left}", mine, time)
