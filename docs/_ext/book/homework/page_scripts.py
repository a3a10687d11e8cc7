"""The pages' own functions, so that a name or a reply is read here just as it is there."""

import json
from typing import Any

from ..assets.bundle import run_tool


def ask(function: str, calls: list[tuple[Any, ...]]) -> list[Any]:
    """Call ``identity``, ``variantFor`` or ``verdictOn`` with each tuple of arguments."""
    return json.loads(run_tool("replies", [function, calls])) if calls else []
