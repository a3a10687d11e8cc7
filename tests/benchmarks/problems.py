"""Images and labels to time: the book's, scikit-learn's bundled sets, and seeded ones."""

import numpy as np
from scipy.ndimage import zoom
from sklearn import datasets

import reader_core as rc


def digits(n=None, side=8):
    """The training set, or n noisy copies of its images, enlarged to side × side."""
    train, _ = rc.load_optdigits()
    if n is None:
        return np.ascontiguousarray(train.images), train.labels
    rng = np.random.default_rng(0)
    rows = rng.integers(len(train), size=n)
    stretch = zoom(np.eye(8), (side / 8, 1), order=1)
    images = (stretch @ train.images.reshape(-1, 8, 8) @ stretch.T).reshape(len(train), -1)[
        rows
    ]
    images += rng.normal(scale=0.2, size=images.shape) * (images > 0)
    return images.clip(0, 1), train.labels[rows]


def clusters(n, features, classes, unscaled=False):
    """Overlapping, correlated clusters; unscaled, the features span four decades."""
    images, labels = datasets.make_classification(
        n,
        features,
        n_informative=features // 2,
        n_redundant=features // 10,
        n_classes=classes,
        n_clusters_per_class=1,
        random_state=0,
    )
    return ((images + 2) * np.logspace(-1, 3, features) if unscaled else images), labels


def shapes():
    """Yield a name, images, labels and lam."""
    yield "iris", *datasets.load_iris(return_X_y=True), 1
    yield "wine, unscaled", *datasets.load_wine(return_X_y=True), 1
    yield "breast cancer, unscaled", *datasets.load_breast_cancer(return_X_y=True), 1
    yield "digits, unscaled", *datasets.load_digits(return_X_y=True), 1
    yield "digits", *digits(), 0.01
    yield "digits", *digits(), 100
    yield "clusters", *clusters(60_000, 20, 2), 1
    yield "clusters", *clusters(5000, 300, 2), 0.1
    yield "clusters", *clusters(10_000, 100, 10), 10
    yield "clusters", *clusters(20_000, 16, 26), 0.1
    yield "clusters, unscaled", *clusters(5000, 30, 5, unscaled=True), 1
    yield "large digits", *digits(500, side=28), 1
    yield "large digits", *digits(8000, side=28), 100
