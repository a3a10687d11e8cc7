"""Using a reader: scores, probabilities and a prediction."""

from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from .arguments import Floats, Integers, as_images, as_reader, finite


def scores(theta: ArrayLike, images: ArrayLike) -> Floats:
    """Return each class's bias plus its weights dotted with the image.

    One image (pixels,) gives (classes,), and (N, pixels) gives (N, classes).

    >>> rc.scores([[1, 2, 0], [0, 0, 3]], [1, 0.5])
    array([3. , 1.5])
    """
    x = as_images(images)
    theta = as_reader(theta, x.shape[-1])
    biases, weights = theta[:, 0], theta[:, 1:]
    with np.errstate(all="ignore"):  # A bad pixel shows up in the scores.
        s = (weights @ x.T).T
        s += biases
    return finite(s, "images and their scores")


def softmax(scores: ArrayLike) -> Floats:
    """Turn finite scores into probabilities, along the last axis.

    >>> rc.softmax([1001, 1002, 1003]).round(4)
    array([0.09  , 0.2447, 0.6652])
    """
    s = finite(scores, "scores")
    # A common shift changes nothing, and this one keeps exp from overflowing.
    powers = np.exp(s - s.max(axis=-1, keepdims=True))
    p: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return p


def probabilities(theta: ArrayLike, images: ArrayLike) -> Floats:
    """Return the probability of each class, for one image or for a batch.

    >>> rc.probabilities(np.zeros((10, 65)), test.images[0])
    array([0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1])
    """
    return softmax(scores(theta, images))


def predict(theta: ArrayLike, images: ArrayLike) -> Integers:
    """Return the class with the highest score; a tie goes to the lowest.

    >>> rc.predict(rc.fit(train).theta, test.images[:2]).tolist()
    [0, 1]
    """
    return argmax(scores(theta, images))


def argmax(s: Floats) -> Integers:
    """Return ``s.argmax(axis=-1)``, which NumPy is slow at on short rows."""
    if s.ndim == 1 or len(s) < 1000:
        return cast(Integers, s.argmax(axis=-1))
    # Rank the classes from the last, and take each row's top-ranked winner.
    k = s.shape[1]
    ranks = np.arange(k, 0, -1, dtype=np.min_scalar_type(k))
    winners = s == s.max(axis=1, keepdims=True)
    return cast(Integers, k - (winners * ranks).max(axis=1).astype(np.intp))
