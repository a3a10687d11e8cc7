"""Carry out the page's orders for the laboratory."""

from typing import Any

from ..screen import screen
from .run import Run

current: list[Run] = []


def obey(request: dict[str, Any]) -> None:
    if request["order"] == "start":
        current[:] = [Run(request["settings"], request["digits"])]
    (run,) = current
    if request["order"] == "test":
        screen.report("tested", **run.tested())
        return
    if request["order"] == "advance":
        run.advance(request["seconds"])
    screen.report("reading", **run.reading())
