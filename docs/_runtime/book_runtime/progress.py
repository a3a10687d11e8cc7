"""Turn the epochs that ``nn.train`` logs into the page's progress bar."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from reader_core.network.training import logger

from .screen import screen


class Progress(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        done, epochs = cast(tuple[int, int], record.args)
        screen.progress(done / epochs)


@contextmanager
def showing_progress() -> Iterator[None]:
    level = logger.level
    logger.setLevel(logging.DEBUG)
    logger.addHandler(handler := Progress())
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
