"""A result's way out of the browser: as plain JSON, since nothing there can be trusted."""

import base64
import math
import reprlib
from numbers import Real
from typing import Any

import numpy as np

from ..marker.values import as_numbers

MOST_ENTRIES = 4_000_000
# As wide as they can be, whatever the browser's own widths.
TYPES = {"b": "?", "i": "<i8", "u": "<u8", "f": "<f8"}


def encoded(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray) and (
        np.isscalar(value) or value.dtype.kind == "U"
    ):
        value = value.tolist()
    match value:
        case None | bool() | int() | float() | str():
            return value
        case Real():
            return float(value)
        case list():
            return [*map(encoded, value)]
        case tuple():
            return {"tuple": [*map(encoded, value)]}
        case set() | frozenset():
            return {"set": [*map(encoded, value)]}
        case dict():
            return {"dict": [*map(encoded, value.items())]}
    if value is ...:
        return {"ellipsis": True}
    is_plain = isinstance(value, np.ndarray) and value.dtype.kind in TYPES
    if (array := np.asarray(value) if is_plain else as_numbers(value)) is None:
        return {"other": type(value).__name__, "text": reprlib.repr(value)}
    content = base64.b64encode(array.astype(TYPES[array.dtype.kind]).tobytes()).decode()
    return {"array": content, "kind": array.dtype.kind, "shape": array.shape}


def decoded(data: Any) -> Any:
    match data:
        case list():
            return [*map(decoded, data)]
        case {"tuple": list(parts)}:
            return (*map(decoded, parts),)
        case {"set": list(members)}:
            return {*map(decoded, members)}
        case {"dict": list(items)}:
            return dict(map(decoded, items))
        case {"ellipsis": True}:
            return ...
        case {"other": str(name), "text": str(text)}:
            return type(name, (), {"__repr__": lambda self: text})()
        case {"array": str(content), "kind": str(kind), "shape": list(shape)}:
            # An empty array costs nothing to send, however many rows it claims.
            if math.prod(max(side, 1) for side in shape) > MOST_ENTRIES:
                raise ValueError("the array is too large")
            return np.frombuffer(base64.b64decode(content), TYPES[kind]).reshape(shape).copy()
    return data
