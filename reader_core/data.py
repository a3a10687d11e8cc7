"""Labelled images, checked once, and the book's digits."""

from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._validation import Floats, Integers, as_reader, images_and_labels, not_a_dataset, numbers
from .solver.layout import with_ones


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Dataset:
    """Images with their labels: checked once, copied, and read-only.

    ``images`` has shape (N, pixels); a stack such as (N, 8, 8) is flattened,
    and ``image_shape`` remembers that it was (8, 8).
    ``inputs`` has shape (N, 1 + pixels), with z = (1, x) in each row.
    ``labels`` holds N integers from 0 to ``n_classes`` - 1. Every class must
    occur, unless ``n_classes`` is given. A slice, a mask, a list of rows or
    one row number selects a new, non-empty ``Dataset`` with the same classes.

    Limits: 2 to 1,000 classes, pixels within ±1e50, and at most 100 million
    for classes × images and for classes × (1 + pixels).

    >>> train[train.labels == 7]
    <Dataset: 387 images, 64 pixels, 10 classes>
    """

    images: Floats
    inputs: Floats
    labels: Integers
    n_classes: int
    image_shape: tuple[int, ...]

    def __init__(
        self, images: ArrayLike, labels: ArrayLike, n_classes: int | None = None
    ) -> None:
        x, y, n_classes = images_and_labels(images, labels, n_classes)
        z = with_ones(x)
        z.flags.writeable = y.flags.writeable = False
        vars(self).update(images=z[:, 1:], inputs=z, labels=y, n_classes=n_classes)
        vars(self).update(image_shape=np.shape(images)[1:])

    @cached_property
    def one_hot(self) -> Floats:
        """The labels as one-hot rows, with shape (N, classes)."""
        table = np.zeros((len(self), self.n_classes), order="F")  # As the scores are.
        table[np.arange(len(self)), self.labels] = 1
        table.flags.writeable = False
        return table

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, rows: Any) -> Dataset:
        if isinstance(rows, tuple | str):
            raise TypeError("a Dataset selects whole images, as in data[:100]")
        rows = np.atleast_1d(np.arange(len(self))[rows])
        images = self.images[rows].reshape(len(rows), *self.image_shape)
        return Dataset(images, self.labels[rows], self.n_classes)

    def __reduce__(self) -> tuple[Any, ...]:
        # Rebuilding keeps a copied or unpickled Dataset read-only.
        images = self.images.reshape(len(self), *self.image_shape)
        return Dataset, (images, self.labels, self.n_classes)

    def __repr__(self) -> str:
        n, pixels = self.images.shape
        sizes = f"{n} image{'s' * (n > 1)}, {pixels} pixel{'s' * (pixels > 1)}"
        return f"<Dataset: {sizes}, {self.n_classes} classes>"


def as_dataset(data: Dataset) -> Dataset:
    if not isinstance(data, Dataset):
        raise not_a_dataset(data)
    return data


def zero_reader(data: Dataset) -> Floats:
    return np.zeros((as_dataset(data).n_classes, data.inputs.shape[1]))


def reader_for(theta: ArrayLike, data: Dataset) -> Floats:
    theta = numbers(theta, "theta")  # First, so that swapped arguments are named.
    return as_reader(theta, as_dataset(data).images.shape[1:], data.n_classes)


def load_optdigits() -> tuple[Dataset, Dataset]:
    """Return the training set and the test set, with pixels from 0 to 1.

    >>> train, test = rc.load_optdigits()
    >>> len(train), len(test)
    (3823, 1797)
    """
    path = files(__package__) / "optdigits.npz"
    with path.open("rb") as file, np.load(file) as sets:
        tables = sets["train"], sets["test"]
    train, test = (Dataset(t[:, :-1] / 16, t[:, -1]) for t in tables)
    return train, test
