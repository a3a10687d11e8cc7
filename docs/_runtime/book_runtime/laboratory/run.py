"""One run of the laboratory. ``Reading`` in python/protocol.ts is the other end."""

import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

import reader_core as rc
from reader_core.model import softmax_and_losses

from .settings import OWN_DIGITS, Settings, further_code, loop_code, setup_code

# A steady walk's first epochs do not depend on how many will follow.
ENDLESS = 10**9


class Run:
    def __init__(self, settings: Settings, digits: str = "") -> None:
        """``digits`` is the text of the student's own file."""
        self.settings, self.has_digits = settings, bool(digits)
        self.is_steady = settings["schedule"] == "steady"
        self.names: dict[str, Any] = {}
        with TemporaryDirectory() as folder, chdir(folder):
            Path(OWN_DIGITS).write_text(digits, encoding="utf-8")
            exec(self.setup(ENDLESS), self.names)
        self.model, self.theta = self.names["model"], self.names["start"]
        self.state, self.points = "unfinished", [self.point(0)]

    def setup(self, epochs: int) -> str:
        """A steady walk can be as long as is wanted. A shrinking one is as long as planned."""
        length = {"epochs": epochs} if self.is_steady else {}
        return setup_code(self.settings | length, self.has_digits)

    def point(self, epoch: int) -> dict[str, float]:
        taught, validation = self.names["taught"], self.names["validation"]
        # J and the mistakes from one pass, since this costs as much as the epoch did.
        scores = self.model.scores(self.theta, taught.images)
        losses = softmax_and_losses(scores)[1][np.arange(len(taught)), taught.labels]
        return {
            "epoch": epoch,
            "objective": float(losses.sum()) + rc.penalty(self.theta, self.settings["lam"]),
            "training": int(np.sum(scores.argmax(axis=1) != taught.labels)),
            "validation": self.model.mistakes(self.theta, validation),
        }

    def advance(self, seconds: float) -> None:
        """Take one epoch, and more while there is time and the run is unfinished."""
        end, planned = time.perf_counter() + seconds, self.settings["epochs"]
        while self.state != "diverged":
            number = len(self.points)
            if number == planned + 1 and not self.is_steady:
                exec(further_code(self.settings, ENDLESS), self.names)
            try:
                self.names["epoch"] = next(self.names["walk"])
            except ValueError as error:
                if "step_size" not in str(error):
                    raise
                self.state = "diverged"
                return
            self.theta = self.names["epoch"].theta
            self.points.append(self.point(number))
            if number >= planned:
                self.state = "finished"
            if self.state == "finished" or time.perf_counter() >= end:
                return

    def code(self) -> str:
        planned = self.settings["epochs"]
        further = max(0, len(self.points) - 1 + (self.state == "diverged") - planned)
        code = self.setup(planned + further) + loop_code()
        if further and not self.is_steady:
            code += further_code(self.settings, further) + loop_code(planned)
        return code

    def reading(self) -> dict[str, Any]:
        tables = zip(self.model.layers, self.model.tables(self.theta), strict=True)
        return {
            "state": self.state,
            "points": self.points,
            "sizes": {
                "training": len(self.names["taught"]),
                "validation": len(self.names["validation"]),
            },
            "layers": [
                {"kind": type(layer).__name__, "table": table.round(4).tolist()}
                for layer, table in tables
            ],
            "code": self.code(),
        }

    def tested(self) -> dict[str, int]:
        test = self.names["test"]
        return {"mistakes": self.model.mistakes(self.theta, test), "size": len(test)}
