"""Run a student's source code, and explain its errors in terms of that code alone."""

import ast
import linecache
import re
import traceback
from collections.abc import Collection
from pathlib import Path
from typing import Any

from .homework.folder import is_inside

HAS = "Python in the page has NumPy, reader_core and most of the standard library."
# Text that word processors, web pages and notebooks bring along, and what to do about it.
NOT_PYTHON = {
    r"^\s*[%!]?\s*(pip|conda) ": f"Nothing can be installed here. {HAS} Delete that line.",
    r"^\s*[%!]": "Lines that begin with % or ! work only in a notebook. Delete that line.",
    r"^\s*(>>>|\.\.\. +\w)": "Delete the >>> and ... that begin your lines, and the output "
    "between them. They are Python's prompts, and no part of the code.",
    "[“”‘’]": "That line has curly quotes. Type straight ones, \" or ', in their place.",
    "[\xa0\u2000-\u200b\u202f\ufeff]": "That line has a no-break or invisible space, which "
    "often comes with pasted text. Delete its spaces and type them again.",
    "[−–—×·]": "That line has a typeset sign, such as − or ×. Type - or * in its place.",
}

_own_files: set[str] = set()


def remember(code: str, file: str) -> None:
    """Let tracebacks quote this code."""
    _own_files.add(file)
    linecache.cache[file] = (len(code), None, (code + "\n").splitlines(keepends=True), file)


def execute(
    code: str, file: str, namespace: dict[str, Any], left_out: Collection[int] = ()
) -> None:
    """As a notebook does: a last line that is an expression has its value printed.

    ``left_out`` has the places of any statements that are not to be run.
    """
    remember(code, file)
    module = ast.parse(code, file)
    module.body = [each for place, each in enumerate(module.body) if place not in left_out]
    last = module.body[-1] if module.body else None
    if isinstance(last, ast.Expr):
        module.body.pop()
    exec(compile(module, file, "exec"), namespace)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), file, "eval"), namespace)
        if value is not None:
            print(repr(value))


def _keep_own_lines(report: traceback.TracebackException) -> None:
    report.stack[:] = [frame for frame in report.stack if frame.filename in _own_files]
    for linked in [report.__cause__, report.__context__, *(report.exceptions or [])]:
        if linked:
            _keep_own_lines(linked)


def advice_on(error: BaseException) -> str:
    """A line of help for the errors whose own message gives a beginner none."""
    match error:
        case SyntaxError(text=str(line)):
            return next(
                (words for sign, words in NOT_PYTHON.items() if re.search(sign, line)), ""
            )
        case EOFError():
            return "input() has no keyboard to read here. Put the value in the code instead."
        case FileNotFoundError():
            held = ", ".join(sorted(each.name for each in Path().iterdir())) or "none yet"
            if is_inside():
                held = held.replace("none yet", "it has none")
                return f"The examples and the marker have only the sheet's files: {held}."
            return f"Python can open only what is under “Your files”: {held}."
        case ModuleNotFoundError():
            return f"{HAS} To draw, call show_image, show_weights or show_curve."
        case ValueError() if re.search("matmul|broadcast|reshape|not aligned", str(error)):
            return "Two shapes do not fit. Print the .shape of each array in that line."
        case TypeError() if "ellipsis" in str(error):
            return "One of the starter's “...” is still there. Put your own code in its place."
    return ""


def explained(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError):
        error.__notes__ = []  # Pyodide's own advice needs the internet
    report = traceback.TracebackException.from_exception(error)
    _keep_own_lines(report)
    return "".join(report.format()).rstrip()
