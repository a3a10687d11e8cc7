"""Pack a call of a student's function for the browser's Python, which is another version.

Pickles go in, and never come out. ``book_runtime/homework/calls.py`` is the other end.
"""

import ast
import base64
import inspect
import io
import pickle
from functools import partial
from importlib import import_module
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

import reader_core as rc
from book_runtime.homework.calls import function_from, give_names
from book_runtime.marker.attempt import Call
from book_runtime.marker.marking import SCRIPT_FILE
from book_runtime.prelude import given

from ..names import bound_and_read


def definition_of(function: FunctionType, script: str) -> ast.Lambda | ast.FunctionDef:
    """A line may have several lambdas, so go by where the function's instructions lie."""
    code = function.__code__
    start = max((line, column) for line, _, column, _ in code.co_positions() if line and column)
    names = [*code.co_varnames[: code.co_argcount]]
    around = [
        node
        for node in ast.walk(ast.parse(script))
        if isinstance(node, ast.Lambda | ast.FunctionDef)
        and node.lineno == code.co_firstlineno
        and (node.lineno, node.col_offset) <= start < (node.end_lineno, node.end_col_offset)
        and [each.arg for each in node.args.posonlyargs + node.args.args] == names
    ]
    return around[-1]


def is_same(one: rc.Dataset, other: rc.Dataset) -> bool:
    parts = "labels", "n_classes", "inputs"
    return all(np.array_equal(getattr(one, part), getattr(other, part)) for part in parts)


class Packer(pickle.Pickler):
    def __init__(self, file: io.BytesIO, scripts: list[str]) -> None:
        super().__init__(file, protocol=4)
        self.scripts = {SCRIPT_FILE.format(place): each for place, each in enumerate(scripts)}
        self.data = {name: x for name, x in given().items() if isinstance(x, rc.Dataset)}

    def persistent_id(self, thing: Any) -> str | None:
        if isinstance(thing, partial) and getattr(thing.func, "__name__", "") == "stand_in":
            return f"own {thing.args[-1]}"
        if isinstance(thing, rc.Dataset):  # the browser has the book's own
            return next((x for x, data in self.data.items() if is_same(thing, data)), None)
        return None

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, ModuleType):
            return import_module, (thing.__name__,)
        if isinstance(thing, FunctionType) and thing.__code__.co_filename in self.scripts:
            return self.as_source(thing)
        # In the browser an index has 32 bits, and np.bincount refuses any more.
        is_wide = isinstance(thing, np.ndarray) and thing.dtype == np.int64
        if is_wide and np.array_equal(narrow := thing.astype(np.int32), thing):
            return narrow.__reduce__()
        return NotImplemented

    def as_source(self, function: FunctionType) -> Any:
        node = definition_of(function, self.scripts[function.__code__.co_filename])
        node.args.defaults, node.args.kw_defaults = [], [None] * len(node.args.kwonlyargs)
        is_lambda = isinstance(node, ast.Lambda)
        name = "_lambda" if is_lambda else function.__name__
        source = f"{name} = " * is_lambda + ast.unparse(node)
        known = function.__globals__ | dict(inspect.getclosurevars(function).nonlocals)
        read = bound_and_read(source)[1] & known.keys() - {"print"}
        defaults = function.__defaults__, function.__kwdefaults__
        names = {each: known[each] for each in sorted(read)}
        return function_from, (source, name, defaults), names, None, None, give_names


def packed(call: Call, scripts: list[str]) -> str:
    Packer(file := io.BytesIO(), scripts).dump(call)
    return base64.b64encode(file.getvalue()).decode()
