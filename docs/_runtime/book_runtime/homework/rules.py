"""Homework's one further rule, the same on the sheet and in the marking."""

import ast
from collections.abc import Iterator

from ..marker.attempt import Failed

MACHINERY = {"book_runtime", "js", "pyodide", "pyodide_js", "_pyodide", "settrace"}


def names_reached(code: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(code, "<your code>")):
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = [getattr(node, "module", None) or "", *(each.name for each in node.names)]
            yield from (module.partition(".")[0] for module in modules)
        elif isinstance(node, ast.Attribute) and node.attr == "settrace":
            yield node.attr


def refuse_meddling(code: str) -> None:
    """This names the plain attempts. What confines the rest is the browser."""
    if reached := MACHINERY.intersection(names_reached(code)):
        raise Failed(
            f"Homework may not use {min(reached)}, which reaches the marker or the browser."
        )
