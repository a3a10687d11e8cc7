"""In a browser NumPy has no BLAS, and ``@`` is up to ten times as slow as ``einsum``."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from reader_core.network import Convolution, Dense


def product(a: Any, b: Any) -> Any:
    return np.einsum("ij,jk", np.asarray(a), np.asarray(b))


class Quick(np.ndarray[Any, Any]):
    def __matmul__(self, other: Any) -> Any:
        return product(self, other)

    def __rmatmul__(self, other: Any) -> Any:
        return product(other, self)


def quickened(method: Callable[..., Any], place: int) -> Callable[..., Any]:
    @wraps(method)
    def quick(layer: Any, *args: Any) -> Any:
        viewed = (np.asarray(x).view(Quick) if n == place else x for n, x in enumerate(args))
        result = method(layer, *viewed)
        if isinstance(result, tuple):
            return np.asarray(result[0]), result[1]
        return np.asarray(result)

    return quick


def quicken_layers() -> None:
    """Each of their products has either the table or the residuals on one side."""
    for layer in Dense, Convolution:
        for name, place in ("forward", 0), ("backward", 0), ("gradient", 1):
            setattr(layer, name, quickened(getattr(layer, name), place))
