"""Make unseeded random numbers repeat, so that no verdict is a matter of luck."""

import os
import random
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np


@contextmanager
def fixed_chance(occasion: str) -> Iterator[None]:
    """Whatever is drawn within depends on ``occasion`` alone. Nothing outside is disturbed."""
    entropy, seed = random.Random(occasion), random.Random.seed

    def seed_from_entropy(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, entropy.getrandbits(128) if a is None else a, version)

    replacements = [
        (os, "urandom", entropy.randbytes),
        (
            random,
            "_urandom",
            entropy.randbytes,
        ),  # behind secrets, which seeds NumPy's generators
        (random.Random, "seed", seed_from_entropy),
        (random, "seed", seed_from_entropy.__get__(vars(random)["_inst"])),
    ]
    with ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        undo.callback(np.random.set_state, np.random.get_state())  # noqa: NPY002
        for owner, name, replacement in replacements:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, replacement)
        random.seed()
        np.random.seed(entropy.getrandbits(32))  # noqa: NPY002
        yield
