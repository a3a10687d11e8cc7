"""Labelled images, checked once, and the book's digits."""

from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._validation import LARGEST, Floats, Integers, as_images, as_reader, count, finite, numbers

MOST_CLASSES = 1000
LARGEST_TABLE = 100_000_000


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Dataset:
    """Images with their labels: checked once, copied, and read-only.

    ``images`` has shape (N, pixels); a stack such as (N, 8, 8) is flattened.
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

    def __init__(
        self, images: ArrayLike, labels: ArrayLike, n_classes: int | None = None
    ) -> None:
        x = numbers(images, "images")
        x = as_images(x.reshape(len(x), -1) if x.ndim > 2 and x.size else x)
        if x.ndim == 1:
            raise ValueError(f"images must have shape (N, pixels), not {x.shape}")
        n, width = len(x), 1 + x.shape[1]
        y, n_classes = as_labels(labels, n, n_classes)
        if n_classes * max(n, width) > LARGEST_TABLE:
            raise ValueError(
                f"{n_classes} classes times {n} images, or times 1 + "
                f"{width - 1} pixels, is over the limit of {LARGEST_TABLE:,}"
            )
        z = np.empty((n, width), order="F")  # The faster order in products.
        z[:, 0], z[:, 1:] = 1, x
        finite(z, "images", LARGEST)
        z.flags.writeable = y.flags.writeable = False
        vars(self).update(images=z[:, 1:], inputs=z, labels=y, n_classes=n_classes)

    @cached_property
    def one_hot(self) -> Floats:
        """The labels as one-hot rows, with shape (N, classes)."""
        table = np.zeros((len(self), self.n_classes), order="F")  # As the scores are.
        table[np.arange(len(self)), self.labels] = 1
        table.flags.writeable = False
        return table

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, rows: Any) -> "Dataset":
        if isinstance(rows, tuple | str):
            raise TypeError("a Dataset selects whole images, as in data[:100]")
        rows = np.atleast_1d(np.arange(len(self))[rows])
        return Dataset(self.images[rows], self.labels[rows], self.n_classes)

    def __reduce__(self) -> tuple[Any, ...]:
        # Rebuilding keeps a copied or unpickled Dataset read-only.
        return Dataset, (self.images, self.labels, self.n_classes)

    def __repr__(self) -> str:
        n, pixels = self.images.shape
        sizes = f"{n} image{'s' * (n > 1)}, {pixels} pixel{'s' * (pixels > 1)}"
        return f"<Dataset: {sizes}, {self.n_classes} classes>"


def as_labels(labels: ArrayLike, n_images: int, n_classes: int | None) -> tuple[Integers, int]:
    y = np.atleast_1d(finite(labels, "labels"))
    if y.shape[1:] not in ((), (1,)):
        raise ValueError(
            f"labels must be one number per image, not shape {y.shape}; "
            "for one-hot rows, pass labels.argmax(axis=1)"
        )
    if len(y) != n_images:
        raise ValueError(f"there are {n_images} images but {len(y)} labels")
    if (bad := y[(y < 0) | (y != np.floor(y))]).size:
        raise ValueError(f"labels must be whole numbers and not negative: found {bad[0]:g}")
    top = int(y.max())
    k = top + 1 if n_classes is None else count(n_classes, "n_classes")
    if top >= k:
        raise ValueError(f"the label {top} needs n_classes > {top}, not {k}")
    if not 2 <= k <= MOST_CLASSES:
        cause = "n_classes" if n_classes else f"labels up to {top}"
        raise ValueError(f"the limit is 2 to {MOST_CLASSES:,} classes, not {k:,} ({cause})")
    whole = y.ravel().astype(np.intp)
    if n_classes is None and not (sizes := np.bincount(whole)).all():
        hint = "renumber them" if sizes[0] else "subtract 1 if they start at 1"
        raise ValueError(
            f"labels must cover 0 to {top}, but no image has the label "
            f"{sizes.argmin()}; {hint}, or pass n_classes"
        )
    return whole, k


def as_dataset(data: Dataset) -> Dataset:
    if not isinstance(data, Dataset):
        raise TypeError(f"data must be a Dataset(images, labels), not {type(data).__name__}")
    return data


def zero_reader(data: Dataset) -> Floats:
    return np.zeros((as_dataset(data).n_classes, data.inputs.shape[1]))


def reader_for(theta: ArrayLike, data: Dataset) -> Floats:
    n_classes, width = as_dataset(data).n_classes, data.inputs.shape[1]
    reader = as_reader(theta, width - 1)
    if len(reader) != n_classes:
        raise ValueError(f"theta has {len(reader)} classes, but the data have {n_classes}")
    return reader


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
