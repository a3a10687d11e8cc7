"""Run a student's source code, and explain its errors in terms of that code alone."""

import ast
import linecache
import traceback
from typing import Any

NO_SUCH_MODULE = (
    "Python in the page has NumPy, reader_core and most of the standard library. "
    "To draw, call show_image, show_weights or show_curve."
)

_own_files: set[str] = set()


def remember(code: str, file: str) -> None:
    """Let tracebacks quote this code."""
    _own_files.add(file)
    linecache.cache[file] = (len(code), None, (code + "\n").splitlines(keepends=True), file)


def execute(code: str, file: str, namespace: dict[str, Any]) -> None:
    """As a notebook does: a last line that is an expression has its value printed."""
    remember(code, file)
    module = ast.parse(code, file)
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


def explained(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError):
        error.__notes__ = [NO_SUCH_MODULE]  # Pyodide's own advice needs the internet
    report = traceback.TracebackException.from_exception(error)
    _keep_own_lines(report)
    return "".join(report.format()).rstrip()
