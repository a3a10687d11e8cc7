"""Try a network's layers on its images, and say what does not fit."""

from math import isqrt, prod
from typing import Any

import numpy as np

from .._validation import count, positive
from ..data import Dataset, as_dataset
from .layers import Array

type Shape = tuple[int, ...]

MOST_NUMBERS = 10_000_000
LARGEST_PIXEL = 1e9  # Beyond it, the square of a slope may overflow float32.


def name_of(layer: Any) -> str:
    return type(layer).__name__ if " object at " in repr(layer) else repr(layer)


def table_shapes(layers: tuple[Any, ...]) -> list[tuple[int, int]]:
    """Check all that can be checked without an image."""
    shapes = []
    for n, layer in enumerate(layers):
        name = f"layer {n}, {name_of(layer)},"
        if isinstance(layer, type):
            raise TypeError(
                f"{name} is a class; write `{layer.__name__}(…)`, with its brackets"
            )
        if isinstance(layer, list | tuple):
            raise TypeError(
                f"{name} is a list; pass the layers one by one, as `Network(*layers)`"
            )
        has_numbers = hasattr(layer, "shape") or hasattr(layer, "gradient")
        for needed in ["forward", "backward"] + ["shape", "gradient"] * has_numbers:
            if not hasattr(layer, needed):
                raise TypeError(f"{name} is not a layer, for it has no `{needed}`")
        if np.shape(shape := getattr(layer, "shape", (0, 0))) != (2,):
            raise ValueError(f"{name} must have the shape (rows, columns), not {shape!r}")
        shapes.append((count(shape[0], "a table's rows"), count(shape[1], "its columns")))
    if not (size := sum(map(prod, shapes))):
        raise ValueError("there are no layers with numbers, so there is nothing to teach")
    if size > MOST_NUMBERS:
        raise ValueError(f"the limit is {MOST_NUMBERS:,} numbers, but the network has {size:,}")
    return shapes


def square_maps(image: Shape, maps: int) -> Shape:
    """Return (maps, side, side), if an image of this shape can be read so, in order."""
    side = isqrt(prod(image) // maps)
    wanted = maps, side, side
    if image == (prod(wanted),) or [k for k in image if k > 1] == [k for k in wanted if k > 1]:
        return wanted
    advice = "" if len(image) != 2 else "; pad them to a square"
    if len(image) == 3 and image[0] == image[1]:
        advice = "; put the colours first, with `np.moveaxis(images, -1, 1)`"
    elif maps > 1:
        advice += "; a grey image is 1"
    kind = f"{maps} square maps" if maps > 1 else "one square map"
    raise ValueError(f"images of shape {image} are not {kind}{advice}")


def input_shape(layers: tuple[Any, ...], image: Shape) -> Shape:
    """Flat, unless a layer works on ``maps``. Then the first to count them says how many."""
    counts = [layer.maps for layer in layers if hasattr(layer, "maps")]
    return square_maps(image, next(filter(None, counts), 1)) if counts else (prod(image),)


def output_of(layer: Any, table: Array, x: Array) -> Array:
    """Send ``x`` through the layer and back, and hold each result to its shape."""
    try:
        result = layer.forward(table, x)
    except (ValueError, IndexError) as error:
        inputs = f"{x[0].size} inputs" + f", as maps of shape {x.shape[1:]}" * (x.ndim > 2)
        raise ValueError(f"cannot take the {inputs} that it would receive") from error
    if not (isinstance(result, tuple) and len(result) == 2 and np.shape(result[0])[:1] == (2,)):
        raise ValueError("must return its output, and what it keeps, from `forward`")
    output, kept = np.asarray(result[0]), result[1]
    r = np.zeros(output.shape)
    results = [("backward", layer.backward(table, kept, r), x.shape)]
    results += [("gradient", layer.gradient(kept, r), table.shape)] if table.size else []
    for method, found, wanted in results:
        if getattr(found, "shape", None) != wanted:
            raise ValueError(f"must return an array of shape {wanted} from `{method}`")
    return output


def classes_of(layers: tuple[Any, ...], shapes: list[tuple[int, int]], image: Shape) -> int:
    """Try the layers on two blank images. Return the number of scores."""
    x = np.zeros((2, *image))
    for n, (layer, shape) in enumerate(zip(layers, shapes, strict=True)):
        try:
            with np.errstate(all="ignore"):
                x = output_of(layer, np.zeros(shape), x)
        except ValueError as error:
            name = f"with images of {prod(image)} pixels, layer {n}, {name_of(layer)},"
            raise ValueError(f"{name} {error}") from error.__cause__ or error
    if x.ndim != 2 or x.shape[1] < 2:
        last = name_of(layers[-1])
        raise ValueError(f"the last layer, {last}, must give a score for each class")
    return int(x.shape[1])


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
    return np.asarray(result, images.dtype)


def check_digits(data: Dataset) -> None:
    if (brightest := as_dataset(data).images.max()) > 2:
        scale = 16 if brightest <= 16 else 255 if brightest <= 255 else brightest
        raise ValueError(
            f"pixels must run from 0 to 1, but these reach {brightest:g}; "
            f"divide the images by {scale:g}"
        )
