"""Work out what each layer receives, or say what does not fit."""

from functools import lru_cache
from math import isqrt, prod
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from .._validation import LARGEST, Floats, count, finite, positive
from ..data import Dataset, as_dataset
from .layers import Array, Convolution, Dense, Layer, MaxPool

if TYPE_CHECKING:
    from .model import Network

MOST_NUMBERS = 10_000_000
LARGEST_PIXEL = 1e9  # Beyond it, the square of a slope may overflow float32.


def table_shapes(layers: tuple[Layer, ...]) -> list[tuple[int, int]]:
    """Check all that can be checked without an image."""
    shapes: list[tuple[int, int]] = []
    last: Dense | None = None
    for n, layer in enumerate(layers):
        if not isinstance(layer, Layer):
            hint = "pass the layers one by one, as in `Network(*layers)`"
            if isinstance(layer, type):
                hint = f"write `{layer.__name__}(…)`, with its brackets"
            raise TypeError(f"layer {n} is {layer!r}, which is not a layer; {hint}")
        if isinstance(layer, Convolution | MaxPool) and type(last) is Dense:
            raise ValueError(f"layer {n}, {layer}, needs maps, but {last} gives a flat list")
        if not isinstance(layer, Dense):
            shapes.append((0, 0))
            continue
        inputs, outputs = (
            count(k, f"a size in {layer}") for k in (layer.inputs, layer.outputs)
        )
        if not (inputs and outputs):
            raise ValueError(f"layer {n}, {layer}, needs sizes of at least 1")
        if last and type(last) is type(layer) and last.outputs != inputs:
            raise ValueError(f"layer {n}, {layer}, does not fit the outputs of {last}")
        shapes.append((outputs, 1 + inputs * (9 if isinstance(layer, Convolution) else 1)))
        last = layer
    if not layers or type(layers[-1]) is not Dense or shapes[-1][0] < 2:
        found = f"not {layers[-1]}" if layers else "but there are no layers"
        raise ValueError(f"the last layer must be a Dense with a score for each class, {found}")
    if (size := sum(map(prod, shapes))) > MOST_NUMBERS:
        raise ValueError(f"the limit is {MOST_NUMBERS:,} numbers, but the network has {size:,}")
    return shapes


@lru_cache
def input_shapes(model: Network, pixels: int) -> list[tuple[int, ...]]:
    """What each layer receives of one image: (numbers,), or (side, side, maps)."""
    shapes: list[tuple[int, ...]] = []
    shape: tuple[int, ...] = (pixels,)
    first = next(layer for layer in model.layers if isinstance(layer, Dense))
    for n, layer in enumerate(model.layers):
        misfit = f"with images of {pixels} pixels, layer {n}, {layer},"
        if type(layer) is Dense:
            if prod(shape) != layer.inputs:
                raise ValueError(f"{misfit} would receive {prod(shape)} inputs")
            shape = (layer.inputs,)
        elif isinstance(layer, Convolution | MaxPool) and len(shape) == 1:
            maps = first.inputs if isinstance(first, Convolution) else 1
            shape = (side := isqrt(pixels // maps), side, maps)
            if prod(shape) != pixels:
                wanted = f"{maps} square maps; a grey image is 1" if maps > 1 else "a square"
                raise ValueError(f"{misfit} would not receive {wanted}")
        shapes.append(shape)
        if isinstance(layer, Dense):
            shape = (*shape[:-1], layer.outputs)
        elif isinstance(layer, MaxPool):
            if shape[0] % 2:
                raise ValueError(f"{misfit} cannot halve maps of side {shape[0]}")
            shape = (shape[0] // 2, shape[0] // 2, shape[2])
    return shapes


def as_point(model: Network, theta: ArrayLike, *data: Dataset) -> Floats:
    """Return ``theta`` flat, if it and any data suit the network."""
    point = finite(theta, "theta", LARGEST)
    if point.shape != (model.size,) and [point.shape] != model.shapes:
        raise ValueError(f"theta has shape {point.shape}, but {model} needs ({model.size},)")
    for each in map(as_dataset, data):
        input_shapes(model, each.images.shape[1])
        if each.n_classes != model.shapes[-1][0]:
            raise ValueError(
                f"the data have {each.n_classes} classes, and the last layer, "
                f"{model.layers[-1]}, must give a score for each"
            )
    return point.ravel()


def fraction(value: float, name: str) -> float:
    if positive(value, name, or_zero=True) >= 1:
        raise ValueError(f"{name} must be less than 1, not {value}")
    return float(value)


def check_scale(images: Array, name: str) -> None:
    if not (images.min() >= -LARGEST_PIXEL and images.max() <= LARGEST_PIXEL):
        raise ValueError(f"{name} must be finite and within ±{LARGEST_PIXEL:g}; rescale them")


def as_augmented(result: Any, images: Array) -> Array:
    if np.shape(result) != images.shape:
        raise ValueError(f"augment must return shape {images.shape}, not {np.shape(result)}")
    check_scale(np.asarray(result), "the images that augment returns")
    return np.asarray(result, images.dtype, order="F")
