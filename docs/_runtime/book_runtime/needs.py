"""Which earlier cells a cell needs, judged by the names that each reads and writes.

The build and the page both run this file. In doubt, it counts a cell as needed.
"""

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

EVERY_NAME = "*"  # what a star import writes
ONLY_LOOKS = ("print", "show_")  # calls that leave their arguments alone


class Names(NamedTuple):
    reads: set[str]
    writes: set[str]


def _bound(node: ast.AST) -> Iterator[str]:
    """The names that this code may bind in its own scope."""
    match node:
        case ast.Name(name, ast.Store() | ast.Del()):
            yield name
        case ast.alias(name, alias):
            yield alias or name.partition(".")[0]
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            yield name
        case ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
            yield name
        case ast.comprehension():
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _bound(child)


def _changed(module: ast.Module) -> Iterator[str]:
    """The names behind ``a[0] = 1``, ``a.append(1)``, ``shuffle(a)`` and ``global a``."""
    for node in ast.walk(module):
        touched: list[ast.expr] = []
        match node:
            case ast.Global(names):
                yield from names
            case ast.Subscript(ctx=ctx) | ast.Attribute(ctx=ctx):
                touched = [] if isinstance(ctx, ast.Load) else [node]
            case ast.Expr(ast.Call(ast.Name(name))) if name.startswith(ONLY_LOOKS):
                pass
            case ast.Expr(ast.Call(function, arguments)):
                touched = [
                    function,
                    *(each for each in arguments if isinstance(each, ast.Name)),
                ]
        for each in touched:
            while isinstance(each, ast.Subscript | ast.Attribute):
                each = each.value
            if isinstance(each, ast.Name):
                yield each.id


def _read(node: ast.AST) -> set[str]:
    found = {name for child in ast.iter_child_nodes(node) for name in _read(child)}
    match node:
        case ast.Name(name, ast.Load() | ast.Del()) | ast.AugAssign(ast.Name(name)):
            return found | {name}
        case ast.FunctionDef(args=parameters) | ast.Lambda(parameters):
            own = {each.arg for each in ast.walk(parameters) if isinstance(each, ast.arg)}
            return found - own | _read(parameters)
    if loops := getattr(node, "generators", None):
        own = {name for loop in loops for name in _bound(loop.target)}
        return found - own | _read(loops[0].iter)
    return found


def _read_before_bound(statements: list[ast.stmt], bound: set[str]) -> Iterator[str]:
    for each in statements:
        if isinstance(each, ast.For) and not each.orelse:
            yield from _read(each.iter) - bound
            yield from _read_before_bound(each.body, bound | set(_bound(each.target)))
            continue
        yield from _read(each) - bound
        if isinstance(each, ast.Assign | ast.Import | ast.ImportFrom | ast.FunctionDef):
            bound = bound | set(_bound(each))


def names_in(code: str) -> Names:
    module = ast.parse(code)
    return Names(
        set(_read_before_bound(module.body, set())), {*_bound(module), *_changed(module)}
    )


def needed(cells: Sequence[Names]) -> list[int]:
    """The places of the cells that the last one needs, directly or not."""
    *earlier, last = cells
    wanted = last.reads | {EVERY_NAME}
    while True:
        places = [place for place, cell in enumerate(earlier) if cell.writes & wanted]
        more = wanted.union(*(earlier[place].reads for place in places))
        if more == wanted:
            return places
        wanted = more
