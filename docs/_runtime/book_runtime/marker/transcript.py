"""Write a failed call down, so that the student can read it and run it again."""

import ast
import inspect
import reprlib
from itertools import islice
from types import FrameType
from typing import Any

import numpy as np

from ..prelude import given
from .values import as_numbers, excess, same

MOST_ENTRIES = 24  # of an array that is written out in full
BRIEF = reprlib.Repr(maxstring=300, maxlist=MOST_ENTRIES)


def literal(value: Any) -> str | None:
    """Code for a value, if that is short."""
    if isinstance(value, np.ndarray) and value.ndim and value.size <= MOST_ENTRIES:
        between = ",\n    " if value.ndim > 1 else ", "
        return f"np.array([{between.join(map(repr, value.tolist()))}])"
    if isinstance(value, list) and any(isinstance(each, np.ndarray) for each in value):
        parts = [literal(each) for each in value]
        return f"[{', '.join(map(str, parts))}]" if all(parts) else None
    plain = value.item() if isinstance(value, np.generic) else value
    return repr(plain) if isinstance(plain, int | float | str | list | tuple) else None


def names_set_by(assignment: ast.Assign) -> list[str]:
    target = assignment.targets[0]
    return [*map(ast.unparse, target.elts if isinstance(target, ast.Tuple) else [target])]


def transcript(script: str, frame: FrameType, name: str) -> str:
    """The call that ``frame`` is making, after lines that define each name in it."""
    nodes = list(ast.walk(ast.parse(script)))
    scope, place = {**frame.f_globals, **frame.f_locals}, inspect.getframeinfo(frame).positions
    functions = {each.name: each for each in nodes if isinstance(each, ast.FunctionDef)}
    lines: dict[str, str] = {}
    prelude = given()

    def define_names(code: ast.expr) -> None:
        for used in (each.id for each in ast.walk(code) if isinstance(each, ast.Name)):
            if used in lines or used not in scope or used == name or used in prelude:
                continue
            makers = [
                each
                for each in nodes
                if isinstance(each, ast.Assign)
                and used in names_set_by(each)
                and each.lineno < code.lineno
            ]
            if used in functions:
                lines[used] = ast.unparse(functions[used])
            elif text := literal(scope[used]):
                lines[used] = f"{used} = " + text.replace(
                    "\n    ", "\n" + " " * (len(used) + 13)
                )
            elif makers:
                maker = max(makers, key=lambda each: each.lineno)
                define_names(maker.value)
                lines[used] = ast.unparse(maker)
            elif isinstance(scope[used], np.ndarray):
                lines[used] = f"# {used} is an array of shape {scope[used].shape}"
            else:
                lines[used] = f"# {used} is {reprlib.repr(scope[used])}"

    for node in nodes:
        if isinstance(node, ast.Call) and place == (
            node.lineno, node.end_lineno, node.col_offset, node.end_col_offset
        ):  # fmt: skip
            define_names(node)
            # One line may set several of the names.
            return "\n".join([*dict.fromkeys(lines.values()), ast.unparse(node)])
    return f"{name}(…)"  # the script handed the function to another, which called it


def written(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(written, value))})"
    if isinstance(value, dict):
        entries = islice(value.items(), MOST_ENTRIES)
        return (
            f"{{{', '.join(f'{BRIEF.repr(key)}: {written(each)}' for key, each in entries)}}}"
        )
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        return BRIEF.repr(int(value))
    numbers = as_numbers(value)
    if numbers is None:
        return "..." if value is ... else BRIEF.repr(value)
    # Rounding leaves specks, and minus signs, on what should be 0.
    largest = np.abs(numbers[np.isfinite(numbers)]).max(initial=0)
    numbers = np.where(np.abs(numbers) <= 1e-14 * largest, 0, numbers)
    digits = 7 if numbers.size > 1 else 9
    return np.array2string(
        numbers,
        max_line_width=72,
        threshold=MOST_ENTRIES,
        edgeitems=2,
        separator=", ",
        formatter={"float": lambda number: f"{number:.{digits}g}"},
    )


def compared(
    result: Any, expected: Any, labels: tuple[str, str] = ("Expected", "Returned")
) -> list[tuple[str, str]]:
    rows = [(labels[0], written(expected)), (labels[1], written(result))]
    if isinstance(expected, tuple) and isinstance(result, tuple | list):
        wrong = (pair for pair in zip(result, expected, strict=False) if not same(*pair))
        result, expected = next(wrong, (None, None))
    got, wanted = as_numbers(result), as_numbers(expected)
    if got is None or wanted is None or max(got.size, wanted.size) <= MOST_ENTRIES:
        return rows
    if got.shape != wanted.shape:
        return [*rows, ("Shape", f"{got.shape}, but should be {wanted.shape}")]
    worst = np.unravel_index(excess(got, wanted).argmax(), got.shape)
    entry = f"{list(map(int, worst))} is {got[worst]:.7g}, but should be {wanted[worst]:.7g}"
    return [*rows, ("Worst entry", entry)]
