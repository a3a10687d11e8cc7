"""Using a reader: scores, probabilities and a prediction."""

import numpy as np
from numpy.typing import ArrayLike

from ._validation import Floats, Integers, finite, reader_and_images


def scores(theta: ArrayLike, images: ArrayLike) -> Floats:
    """Return each class's bias plus its weights dotted with the image.

    One image (pixels,) gives (classes,), and (N, pixels) gives (N, classes).

    >>> rc.scores([[1, 2, 0], [0, 0, 3]], [1, 0.5])
    array([3. , 1.5])
    """
    theta, x = reader_and_images(theta, images)  # Checks them.
    b, w = theta[:, 0], theta[:, 1:]
    s: Floats = b + x @ w.T
    return s


def softmax_and_losses(s: Floats) -> tuple[Floats, Floats]:
    """Return p, and -log p: the loss that each class would cost as the label."""
    lowered = s - s.max(axis=-1, keepdims=True)
    powers = np.exp(lowered)
    total = powers.sum(axis=-1, keepdims=True)
    return powers / total, np.log(total) - lowered


def softmax(scores: ArrayLike) -> Floats:
    """Turn finite scores into probabilities, along the last axis.

    >>> rc.softmax([1001, 1002, 1003]).round(4)
    array([0.09  , 0.2447, 0.6652])
    """
    p, _ = softmax_and_losses(finite(scores, "scores"))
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
    guesses: Integers = scores(theta, images).argmax(axis=-1)
    return guesses
