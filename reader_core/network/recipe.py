"""The book's final reader. Chapter 17 chooses its design, by validation."""

from .._validation import Floats
from ..data import Dataset
from ._validation import check_digits
from .distortion import distort
from .layers import Convolution, Dense, MaxPool, ReLU
from .model import Network
from .training import train


def fit_digits(data: Dataset, seed: int = 0) -> tuple[Network, Floats]:
    """Teach the book's best reader of 8 × 8 digits, and return it with its ``theta``.

    Pixels must run from 0 to 1.

    >>> best, theta = nn.fit_digits(train, seed=0)
    >>> best.mistakes(theta, test) < 30
    True
    """
    check_digits(data)
    filters = Convolution(1, 8), ReLU(), Convolution(8, 32), MaxPool(), ReLU()
    model = Network(*filters, Dense(512, 10))
    *_, last = train(model, data, epochs=20, augment=distort, seed=seed)
    return model, last.theta
