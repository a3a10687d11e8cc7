"""Show the epochs of ``nn.train`` in the page's progress bar."""

import inspect
from collections.abc import Iterator
from functools import wraps
from typing import Any

from reader_core import network
from reader_core.network import Epoch, recipe, train

from .screen import screen


def counted(walk: Iterator[Epoch], epochs: int) -> Iterator[Epoch]:
    for epoch in walk:
        screen.progress(epoch.number / epochs)
        yield epoch


@wraps(train)
def train_with_progress(*args: Any, **options: Any) -> Iterator[Epoch]:
    walk, call = train(*args, **options), inspect.signature(train).bind(*args, **options)
    call.apply_defaults()
    return counted(walk, call.arguments["epochs"])


def show_progress() -> None:
    for module in network, recipe:
        vars(module)["train"] = train_with_progress
