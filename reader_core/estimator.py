"""The reader as a scikit-learn classifier. Needs scikit-learn: the extra ``[sklearn]``."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._validation import Floats
from .data import Dataset
from .model import scores, softmax
from .solver.newton_cg import fit

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        "reader_core.estimator needs scikit-learn 1.10 or later; install the extra with "
        '`pip install ".[sklearn]"` in a clone, or run `pip install -U scikit-learn`'
    ) from error


class ReaderClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """``rc.fit`` for pipelines and searches, with labels of any kind.

    ``lam`` must be positive, and penalises the biases too. After ``fit``,
    ``classes_`` holds the sorted labels, and ``theta_`` is the reader: it has
    shape (classes, 1 + features), and its row k belongs to ``classes_[k]``.

    >>> from reader_core.estimator import ReaderClassifier
    >>> model = ReaderClassifier(lam=1.0).fit(train.images, train.labels)
    >>> model.theta_.shape, round(model.score(test.images, test.labels), 3)
    ((10, 65), 0.949)
    """

    classes_: NDArray[Any]
    theta_: Floats

    def __init__(self, lam: float = 1.0) -> None:
        self.lam = lam

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find the minimiser of J for the rows of ``X`` and their labels ``y``."""
        X, y = validate_data(self, X, y)
        check_classification_targets(y)
        classes, labels = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise ValueError(f"y must hold at least two classes, but has one class: {classes}")
        self.classes_, self.theta_ = classes, fit(Dataset(X, labels), self.lam).theta
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "theta_")  # A fit that fails leaves n_features_in_ behind.

    @property
    def coef_(self) -> Floats:
        """The weights of ``decision_function``: a row per class, or one row for two."""
        check_is_fitted(self)
        return _one_if_two(self.theta_)[:, 1:]

    @property
    def intercept_(self) -> Floats:
        """The biases of ``decision_function``: one for each row of ``coef_``."""
        check_is_fitted(self)
        return _one_if_two(self.theta_)[:, 0]

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return the scores, (N, classes); for two, the second minus the first, (N,)."""
        s = _one_if_two(self._scores(X).T)
        return s[0] if len(s) == 1 else s.T

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return the probabilities, (N, classes), in the order of ``classes_``."""
        return softmax(self._scores(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the label with the highest score; a tie goes to the first."""
        best = self._scores(X).argmax(axis=1)
        labels: NDArray[Any] = self.classes_[best]
        return labels

    def _scores(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return scores(self.theta_, validate_data(self, X, reset=False))


def _one_if_two(rows: Floats) -> Floats:
    """For two classes, scikit-learn keeps only the second's row minus the first's."""
    return rows[1:] - rows[0] if len(rows) == 2 else rows
