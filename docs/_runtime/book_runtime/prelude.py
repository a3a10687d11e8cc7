"""What every solution, and every attempt at an exercise, may take for granted."""

from functools import cache
from typing import Any

import numpy as np

import reader_core as rc

PRELUDE = """\
import numpy as np
import reader_core as rc

train, test = rc.load_optdigits()
"""

_digits = cache(rc.load_optdigits)  # they are read-only, so attempts can share them


def given() -> dict[str, Any]:
    """The names that PRELUDE defines."""
    train, test = _digits()
    return {"np": np, "rc": rc, "train": train, "test": test}
