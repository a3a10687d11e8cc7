"""Labelled images, checked once, and the book's digits."""

from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arguments import Floats, Integers, finite


class Dataset:
    """Images with their labels."""

    def __init__(self, images: ArrayLike, labels: ArrayLike, n_classes: int | None = None):
        pixels = finite(images, "images")
        pixels = pixels.reshape(len(pixels), -1)
        self.labels: Integers = np.array(labels, dtype=np.intp).ravel()
        self.n_classes = n_classes or int(self.labels.max()) + 1
        self.inputs: Floats = np.column_stack([np.ones(len(pixels)), pixels])
        self.images: Floats = self.inputs[:, 1:]

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, rows: Any) -> "Dataset":
        return Dataset(self.images[rows], self.labels[rows], self.n_classes)


def load_optdigits() -> tuple[Dataset, Dataset]:
    """Return the training set and the test set, with pixels from 0 to 1."""
    with files(__package__).joinpath("optdigits.npz").open("rb") as file, np.load(file) as sets:
        train, test = sets["train"], sets["test"]
    return Dataset(train[:, :-1] / 16, train[:, -1]), Dataset(test[:, :-1] / 16, test[:, -1])
