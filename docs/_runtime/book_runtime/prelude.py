"""What every solution, and every attempt at an exercise, may take for granted."""

from functools import cache
from typing import Any

PRELUDE = """\
import numpy as np
import reader_core as rc
from reader_core import network as nn

train, test = rc.load_optdigits()
"""


@cache  # the digits are read-only, so attempts can share them
def _defined() -> dict[str, Any]:
    names: dict[str, Any] = {}
    exec(PRELUDE, {}, names)
    return names


def given() -> dict[str, Any]:
    """The names that PRELUDE defines."""
    return dict(_defined())
