"""``ReaderClassifier`` against scikit-learn's conventions and its ``LogisticRegression``."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import reader_core as rc
from reader_core.estimator import ReaderClassifier


@pytest.fixture(params=[2, 3], ids=["two classes", "three classes"])
def iris(request):
    X, y = load_iris(return_X_y=True)
    kept = y >= 3 - request.param  # The last two overlap.
    return X[kept], y[kept] - y[kept].min()


def strength(lam, y):
    """For two classes it stores only w = theta[1] - theta[0], whose penalty is lam/4 |w|²."""
    return lam / (2 if len(set(y)) == 2 else 1)


def reference(lam, y):
    """The steps that minimise our J: a column of ones stands for the penalised bias."""
    options = {"fit_intercept": False, "solver": "newton-cholesky", "tol": 1e-12}
    return PolynomialFeatures(1), LogisticRegression(alpha=strength(lam, y), **options)


def python(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code],
        cwd=Path(rc.__file__).parents[1],
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )


def test_every_check_of_scikit_learn_passes_and_none_is_skipped():
    # One check is skipped unless SCIPY_ARRAY_API was set before SciPy was imported.
    code = """
from sklearn.utils.estimator_checks import check_estimator
from reader_core.estimator import ReaderClassifier
for result in check_estimator(ReaderClassifier()):
    print(result["status"])
"""
    result = python(code, SCIPY_ARRAY_API="1")
    assert result.returncode == 0, result.stderr
    statuses = result.stdout.split()
    assert set(statuses) == {"passed"}, result.stderr
    assert len(statuses) > 50


def test_the_package_does_not_load_scikit_learn():
    code = "import sys, reader_core, reader_core.network; print('sklearn' in sys.modules)"
    assert python(code).stdout == "False\n"


def test_without_scikit_learn_the_error_names_the_extra():
    code = "import sys; sys.modules['sklearn'] = None; import reader_core.estimator"
    assert 'pip install ".[sklearn]"' in python(code).stderr.splitlines()[-1]


def test_theta_is_the_reader_of_fit(train, star):
    assert_allclose(ReaderClassifier().fit(train.images, train.labels).theta_, star)


@pytest.mark.parametrize("lam", [0.1, 1, 30])
def test_it_agrees_with_logistic_regression(iris, lam):
    X, y = iris
    ours, theirs = ReaderClassifier(lam).fit(X, y), make_pipeline(*reference(lam, y)).fit(X, y)
    close = {"atol": 1e-5, "strict": True}
    assert ours.theta_.shape == (y.max() + 1, 5)
    assert_allclose(ours.intercept_, theirs[-1].coef_[:, 0], **close)
    assert_allclose(ours.coef_, theirs[-1].coef_[:, 1:], **close)
    for rows in X, X[:1]:
        assert_allclose(ours.decision_function(rows), theirs.decision_function(rows), **close)
        assert_allclose(ours.predict_proba(rows), theirs.predict_proba(rows), **close)
        assert_array_equal(ours.predict(rows), theirs.predict(rows), strict=True)


@pytest.mark.parametrize(
    "relabel",
    [
        pytest.param(lambda y: np.array(["c", "a", "b"])[y], id="strings"),
        pytest.param(lambda y: [["c", "a", "b"][k] for k in y], id="list"),
        pytest.param(lambda y: pd.Series(np.array(["c", "a", "b"])[y]), id="series"),
        pytest.param(lambda y: 1 - 2 * y, id="negative"),
        pytest.param(lambda y: 10**12 * y, id="codes"),
        pytest.param(lambda y: y + 1.0, id="floats"),
        pytest.param(lambda y: y == 1, id="booleans"),
        pytest.param(
            lambda y: pd.Series(pd.Categorical.from_codes(y, ["c", "a", "b", "unused"])),
            id="categorical",
        ),
    ],
)
def test_labels_of_any_kind_come_back(iris, relabel):
    X, y = iris[0], relabel(iris[1])
    ours, theirs = ReaderClassifier().fit(X, y), make_pipeline(*reference(1, y)).fit(X, y)
    assert_array_equal(ours.classes_, theirs.classes_, strict=True)
    assert_array_equal(ours.predict(X), theirs.predict(X), strict=True)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-5)


def test_a_data_frame_keeps_its_names_through_a_pickle(iris):
    X, y = pd.DataFrame(iris[0], columns=list("abcd")), iris[1]
    model = pickle.loads(pickle.dumps(ReaderClassifier().fit(X, y)))
    assert list(model.feature_names_in_) == list("abcd")
    assert_allclose(
        model.predict_proba(X), ReaderClassifier().fit(*iris).predict_proba(iris[0])
    )
    with pytest.raises(ValueError, match="same order"):
        model.predict(X[list("dcba")])


@pytest.mark.parametrize("scoring", ["accuracy", "neg_log_loss", "roc_auc_ovr"])
def test_cross_validation_of_a_pipeline(iris, scoring):
    ours, theirs = (
        cross_val_score(make_pipeline(StandardScaler(), *steps), *iris, scoring=scoring)
        for steps in ([ReaderClassifier()], reference(1, iris[1]))
    )
    assert_allclose(ours, theirs, atol=1e-6, equal_nan=False)


def test_a_grid_search_chooses_the_same_lam(iris):
    X, y = iris
    lams = np.logspace(-2, 2, 5)
    ours = GridSearchCV(ReaderClassifier(), {"lam": lams}, scoring="neg_log_loss").fit(X, y)
    grid = {"logisticregression__alpha": strength(lams, y)}
    peer = make_pipeline(*reference(1, y))
    theirs = GridSearchCV(peer, grid, scoring="neg_log_loss").fit(X, y)
    assert ours.best_index_ == theirs.best_index_
    scores = [search.cv_results_["mean_test_score"] for search in (ours, theirs)]
    assert_allclose(*scores, atol=1e-5, equal_nan=False)


@pytest.mark.parametrize(
    ("lam", "y", "error", "message"),
    [
        (0, [0, 1], ValueError, "lam must be finite and positive"),
        ("1", [0, 1], TypeError, "lam must be a number"),
        (1, ["a", "a"], ValueError, "at least two classes"),
        (1, [0.5, 1.5], ValueError, "continuous"),
    ],
)
def test_a_refused_fit_says_why_and_leaves_it_unfitted(lam, y, error, message):
    model = ReaderClassifier(lam)
    with pytest.raises(error, match=message):
        model.fit([[0], [1]], y)
    with pytest.raises(NotFittedError):
        model.predict([[0]])
    assert not hasattr(model, "coef_")
