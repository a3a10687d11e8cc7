"""What every solution, and every attempt at an exercise, may take for granted."""

import copy
from functools import cache
from typing import Any

PRELUDE = """\
import numpy as np
import reader_core as rc
from reader_core import network as nn

train, test = rc.load_optdigits()
"""


@cache
def _defined() -> dict[str, Any]:
    names: dict[str, Any] = {}
    exec(PRELUDE, {}, names)
    return names


def given() -> dict[str, Any]:
    """The names that PRELUDE defines, with a copy of the data that nobody else holds."""
    names = _defined()
    return names | {name: copy.deepcopy(names[name]) for name in ("train", "test")}
