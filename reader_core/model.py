"""Using a reader: scores, probabilities and a prediction."""

import numpy as np
from numpy.typing import ArrayLike

from .arguments import Floats, Integers, as_reader, finite


def scores(theta: ArrayLike, images: ArrayLike) -> Floats:
    """Return each class's bias plus the dot product of its weights with the image."""
    images = finite(images, "images")
    theta = as_reader(theta, images.shape[-1])
    biases, weights = theta[:, 0], theta[:, 1:]
    return biases + images @ weights.T


def softmax(scores: ArrayLike) -> Floats:
    """Turn scores into probabilities, along the last axis."""
    scores = finite(scores, "scores")
    # A common shift changes nothing, and this one keeps exp from overflowing.
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def probabilities(theta: ArrayLike, images: ArrayLike) -> Floats:
    """Return the probability that the reader gives to each class."""
    return softmax(scores(theta, images))


def predict(theta: ArrayLike, images: ArrayLike) -> Integers:
    """Return the class with the highest score; a tie goes to the lowest class."""
    return scores(theta, images).argmax(axis=-1)
