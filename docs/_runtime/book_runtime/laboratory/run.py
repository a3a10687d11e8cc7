"""One run of the laboratory. ``Reading`` in python/protocol.ts is the other end."""

import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

import reader_core as rc
from reader_core.model import softmax_and_losses

from .settings import LOOP_CODE, OWN_DIGITS, Settings, setup_code


class Run:
    def __init__(self, settings: Settings, digits: str = "") -> None:
        """``digits`` is the text of the student's own file."""
        setup = setup_code(settings, has_digits=bool(digits))
        self.settings, self.code = settings, setup + LOOP_CODE
        self.names: dict[str, Any] = {}
        with TemporaryDirectory() as folder, chdir(folder):
            Path(OWN_DIGITS).write_text(digits, encoding="utf-8")
            exec(setup, self.names)
        self.model, self.theta = self.names["model"], self.names["start"]
        self.state, self.points = "unfinished", [self.point(0)]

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
        """Take one epoch, and more for as long as there is time."""
        end = time.perf_counter() + seconds
        while self.state == "unfinished":
            try:
                self.theta, epoch = next(self.names["walk"])
            except ValueError as error:
                if "step_size" not in str(error):
                    raise
                self.state = "diverged"
                return
            self.points.append(self.point(epoch))
            if epoch == self.settings["epochs"]:
                self.state = "finished"
            if time.perf_counter() >= end:
                return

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
            "code": self.code,
        }

    def tested(self) -> dict[str, int]:
        test = self.names["test"]
        return {"mistakes": self.model.mistakes(self.theta, test), "size": len(test)}
