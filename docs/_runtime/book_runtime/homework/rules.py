"""What homework's code may not do."""

import ast
from collections.abc import Iterator

from ..marker.attempt import Failed

MACHINERY = {"book_runtime", "js", "pyodide", "pyodide_js", "_pyodide"}


def modules_imported(code: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(code, "<your code>")):
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield (node.module or "").partition(".")[0]


def refuse_meddling(code: str) -> None:
    """This names the plain attempts. What confines the rest is the browser."""
    reached = MACHINERY.intersection(modules_imported(code))
    reached |= {getattr(node, "attr", "") for node in ast.walk(ast.parse(code))} & {"settrace"}
    if reached:
        raise Failed(
            f"Homework may not use {min(reached)}, which reaches the marker or the browser."
        )
