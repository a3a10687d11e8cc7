"""A reader of handwritten digits, and the calculus that teaches it.

A reader ``theta`` has shape (classes, 1 + pixels). Row k holds the bias of
class k and then its weights, so ``theta.ravel()`` is the book's point Θ. That
flat form is accepted too. Its entries must be finite and within ±1e50.
No function changes its arguments.

>>> import reader_core as rc
>>> train, test = rc.load_optdigits()
>>> theta = rc.fit(train).theta
>>> rc.mistakes(theta, train), rc.mistakes(theta, test)
(75, 92)
"""

from .data import Dataset, load_optdigits
from .gradient_check import GradientCheck, check_gradient
from .loss import (
    gradient,
    losses,
    mistakes,
    objective,
    objective_and_gradient,
    penalty,
)
from .model import predict, probabilities, scores, softmax
from .solver.newton_cg import fit, newton
from .training import Step, Update, descend, perceptron

__all__ = [
    "Dataset",
    "GradientCheck",
    "Step",
    "Update",
    "check_gradient",
    "descend",
    "fit",
    "gradient",
    "load_optdigits",
    "losses",
    "mistakes",
    "newton",
    "objective",
    "objective_and_gradient",
    "penalty",
    "perceptron",
    "predict",
    "probabilities",
    "scores",
    "softmax",
]
