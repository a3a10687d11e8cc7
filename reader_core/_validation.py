"""Turn what the caller passed into numbers, or say what is wrong with it."""

from collections.abc import Iterator
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Floats = NDArray[np.float64]
type Integers = NDArray[np.intp]

LARGEST = 1e50  # Products of a few such numbers still fit in a float.
MOST_CLASSES = 1000
LARGEST_TABLE = 100_000_000

NUMBER_THEM = (
    "number them before any split, with `names, labels = np.unique(labels, "
    "return_inverse=True)`, and read class k as names[k]"
)


def numbers(values: Any, name: str) -> Floats:
    # Look before converting: NumPy would spend seconds on some of these.
    if type(values) is not np.ndarray and (fault := wrong_object(values, name)):
        raise TypeError(f"{name} must be an array of real numbers, but {fault}")
    if (array := converted(values)) is None:
        raise TypeError(f"{name} must be an array of real numbers, {wrong_entry(values, name)}")
    return array


def converted(values: Any) -> Floats | None:
    try:
        array = np.asarray(values)
        if array.dtype.kind in "biufO" and not np.ma.is_masked(values):
            return array.astype(np.float64, copy=False)
    except TypeError, ValueError, OverflowError:
        pass
    return None


def wrong_object(values: Any, name: str) -> str | None:
    """Know the usual stand-ins for an array by their attributes, with no imports."""
    kind = type(values).__name__
    if hasattr(values, "select_dtypes"):  # First, as its columns are attributes too.
        odd = [c for c, dtype in values.dtypes.items() if dtype.kind not in "biuf"]
        bad = [c for c in odd if converted(values[c]) is None]
        if bad and name != "labels":
            return (
                f"the columns {bad} are not; encode them, or pass `{name}.drop(columns={bad})`"
            )
    elif hasattr(values, "toarray"):
        return f"is a sparse matrix; pass `{name}.toarray()`"
    elif hasattr(values, "theta"):
        return f"is a whole {kind}; pass its array, as in `{kind.lower()}.theta`"
    elif hasattr(values, "n_classes"):
        if name == "theta":
            return "is a Dataset; theta comes first, and `rc.fit(data).theta` makes one"
        part = {"labels": "labels", "image": "images[0]"}.get(name, "images")
        return f"is a Dataset; pass its array, as in `data.{part}`"
    elif isinstance(values, Iterator):
        if name == "theta":
            return f"is a {kind}; if it yields steps, pass `list(steps)[-1].theta`"
        return f"is a {kind}; pass `list({name})`"
    elif isinstance(values, list | tuple) and values and wrong_object(values[0], name):
        return f"is a {kind} whose first item {wrong_object(values[0], name)}"
    return None


def wrong_entry(values: Any, name: str) -> str:
    """Say why ``values`` could not be converted."""
    try:
        entries = np.asarray(values, dtype=object).ravel()
    except TypeError, ValueError:
        entries = np.array([])
    text = next((str(entry) for entry in entries if isinstance(entry, str)), None)
    if text is None:
        return (
            f"with none missing and rows of equal length; this {type(values).__name__} is not"
        )
    if converted(entries) is not None:  # As text, "10" would be sorted before "2".
        return f"not text such as {text!r}; pass `np.asarray({name}, dtype=float)`"
    if name != "labels":
        word = next(entry for entry in entries if converted(np.array([entry], object)) is None)
        return f"but holds {word!r}; encode it as a number, or leave out its row or column"
    if gaps := [entry for entry in entries if not isinstance(entry, str)]:
        return f"but mix text with {gaps[0]!r}; leave out the images that have no label"
    return f"not text such as {text!r}; {NUMBER_THEM}"


def finite(values: ArrayLike, name: str, largest: float = np.inf) -> Floats:
    array = numbers(values, name)
    if array.size == 0:
        raise ValueError(f"{name} must not be empty")
    flat = array.ravel(order="K")
    # One quick pass clears almost every array: a NaN would spoil the sum.
    if not np.vdot(flat, flat) < largest * largest:
        if not np.isfinite(flat).all():
            raise ValueError(f"{name} must be finite, with no NaN or infinity")
        if np.abs(flat).max() > largest:
            raise ValueError(f"{name} must stay within the limit of ±{largest}")
    return array


def positive(value: float, name: str, *, or_zero: bool = False) -> float:
    if not isinstance(value, float | Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if not (0 < value < np.inf or (or_zero and value == 0)):
        wanted = "positive or 0" if or_zero else "positive"
        raise ValueError(f"{name} must be finite and {wanted}, not {value}")
    return float(value)


def count(value: int, name: str) -> int:
    if not isinstance(value, Integral):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if value < 0:
        raise ValueError(f"{name} cannot be negative, but is {value}")
    return int(value)


def as_images(images: ArrayLike) -> Floats:
    array = numbers(images, "images")
    if array.size == 0:
        raise ValueError("there are no images, or they have no pixels")
    if array.ndim not in (1, 2):
        raise ValueError(
            f"images must have shape (pixels,) or (N, pixels), not {array.shape}; "
            "flatten with `np.reshape(images, (len(images), -1))`"
        )
    return array


def as_labels(labels: ArrayLike, n_images: int) -> Floats:
    y = np.atleast_1d(finite(labels, "labels"))
    if y.shape[1:] not in ((), (1,)):
        hint = "for one-hot rows, pass `np.argmax(labels, axis=1)`"
        if y.size == n_images > 1:
            hint = "pass `np.ravel(labels)`"
        raise ValueError(f"labels must be one number per image, not shape {y.shape}; {hint}")
    if len(y) != n_images:
        raise ValueError(f"there are {n_images} images but {len(y)} labels")
    if (bad := y[(y < 0) | (y != np.floor(y))]).size:
        raise ValueError(
            f"labels must be whole numbers and not negative: found {bad[0]:g}; "
            f"if each value names a class, {NUMBER_THEM}"
        )
    return y.ravel()


def count_classes(y: Floats, n_classes: int | None) -> int:
    top = int(y.max())
    k = top + 1 if n_classes is None else count(n_classes, "n_classes")
    if top >= k:
        raise ValueError(f"the label {top} needs n_classes > {top}, not {k}")
    if not 2 <= k <= MOST_CLASSES:
        hint = f"if the labels are codes, {NUMBER_THEM}" if k > 1 else "pass n_classes"
        cause = "(n_classes)" if n_classes else f"(labels up to {top}); {hint}"
        raise ValueError(f"the limit is 2 to {MOST_CLASSES:,} classes, not {k:,} {cause}")
    if n_classes is None and not (sizes := np.bincount(y.astype(np.intp))).all():
        # Renumbering would silently change what every prediction means.
        hint = f"to keep the labels as they are, pass `n_classes={k}`"
        if top > 1 and sizes[1:].all():
            hint = (
                f"they seem to be counted from 1. If {top} stands for 0, pass "
                f"`np.mod(labels, {top})`; otherwise, {hint}"
            )
        raise ValueError(
            f"labels must cover 0 to {top}, but no image has the label {sizes.argmin()}; {hint}"
        )
    return k


def images_and_labels(
    images: ArrayLike, labels: ArrayLike, n_classes: int | None
) -> tuple[Floats, Integers, int]:
    x = numbers(images, "images")
    x = as_images(x.reshape(len(x), -1) if x.ndim > 2 and x.size else x)
    if x.ndim == 1:
        raise ValueError(f"images must have shape (N, pixels), not {x.shape}")
    n, pixels = x.shape
    y = as_labels(labels, n)
    k = count_classes(y, n_classes)
    if k * max(n, 1 + pixels) > LARGEST_TABLE:
        raise ValueError(
            f"{k} classes times {n} images, or times 1 + {pixels} pixels, "
            f"is over the limit of {LARGEST_TABLE:,}"
        )
    return finite(x, "images", LARGEST), y.astype(np.intp), k


def not_a_dataset(data: Any) -> TypeError:
    hint = "join the images and their labels in one argument, `rc.Dataset(images, labels)`"
    if isinstance(data, list | tuple) and data and hasattr(data[0], "n_classes"):
        hint = "it holds data sets such as (train, test), so pass one, as in `data[0]`"
    return TypeError(f"data must be a Dataset, not {type(data).__name__}; {hint}")


def as_reader(theta: ArrayLike, shape: tuple[int, ...], n_classes: int | None = None) -> Floats:
    """Return ``theta`` with one row per class, if it suits images of this shape."""
    array, n_pixels, width = finite(theta, "theta", LARGEST), shape[-1], 1 + shape[-1]
    if array.ndim == 1 and array.size % width == 0:
        array = array.reshape(-1, width)
    if array.shape[1:] != (width,):
        hint = "each image must be one flat row, as from `np.ravel(image)`"
        if array.ndim == 2 and len(array) == width and array.shape[1] != 1 + np.prod(shape):
            hint = "it looks transposed, so try `np.transpose(theta)`"
        elif array.shape[1:] == (n_pixels,):
            hint = "column 0 must hold the biases"
        elif array.shape[1:] == (1 + shape[0],) and shape[-1] > 1:
            hint = "if each column is an image, pass `np.transpose(images)`"
        raise ValueError(
            f"theta has shape {array.shape}, but images of {n_pixels} pixels "
            f"need (classes, {width}); {hint}"
        )
    if (k := len(array)) == 1:
        raise ValueError("theta is only one row; pass the whole reader, with a row per class")
    if n_classes and k != n_classes:
        hint = f"; if they lack some, make the Dataset with `n_classes={k}`" * (k > n_classes)
        raise ValueError(f"theta has {k} classes, but the data have {n_classes}{hint}")
    return array


def reader_and_images(theta: ArrayLike, images: ArrayLike) -> tuple[Floats, Floats]:
    array, x = numbers(theta, "theta"), finite(as_images(images), "images", LARGEST)
    reader, pixels = as_reader(array, x.shape), x.shape[-1]
    # A flat theta can be cut into rows in several ways. Doubt a cut that makes far
    # more classes than pixels, if theta also suits the images turned or flattened.
    if array.ndim == 1 and len(reader) > 4 * pixels and x.ndim == 2 and len(x) > 1:
        for n, remedy in (x.size, "np.ravel(images)"), (len(x), "np.transpose(images)"):
            if n > pixels and array.size % (1 + n) == 0 and array.size > 1 + n:
                raise ValueError(
                    f"with images of shape {x.shape}, this flat theta would have "
                    f"{len(reader)} classes. If an image has {n} pixels, pass `{remedy}`; "
                    f"if it has {pixels}, pass `np.reshape(theta, {reader.shape})`"
                )
    return reader, x


def reader_and_lam(theta: ArrayLike, lam: float) -> tuple[Floats, float]:
    return finite(theta, "theta", LARGEST), positive(lam, "lam", or_zero=True)
