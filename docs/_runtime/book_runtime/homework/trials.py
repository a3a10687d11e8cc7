"""Find the lines with which a student tries out their own functions.

Where each function earns its share, a line that tries a broken one must not cost the others.
"""

import ast
import dis
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType

from ..source import remember


@dataclass(frozen=True)
class Statement:
    is_definition: bool
    reads: set[str]
    binds: set[str]
    sets_attribute: bool


def instructions_in(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from instructions_in(inner)


def statement_of(node: ast.stmt, file: str) -> Statement:
    steps = [*instructions_in(compile(ast.Module([node], []), file, "exec"))]

    def names(*operations: str) -> set[str]:
        return {each.argval for each in steps if each.opname in operations}

    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        binds = {node.name} | names("STORE_GLOBAL")
        return Statement(True, names("LOAD_NAME", "LOAD_GLOBAL"), binds, False)
    binds = names("STORE_NAME", "STORE_GLOBAL")
    return Statement(False, names("LOAD_NAME", "LOAD_GLOBAL"), binds, bool(names("STORE_ATTR")))


def trials_in(code: str, file: str, functions: list[str]) -> set[int]:
    """The places of those statements. None, if the functions might depend on any of them."""
    remember(code, file)
    nodes = ast.parse(code, file).body
    statements = [statement_of(node, file) for node in nodes]
    leading, trials = {*functions}, set[int]()
    for place, each in enumerate(statements):
        if each.reads & leading:
            leading |= each.binds
            trials |= set() if each.is_definition else {place}
    fixed = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    fixed |= {
        name
        for node, each in zip(nodes, statements, strict=True)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in each.binds
    }
    needed = {*functions}
    for _ in statements:  # as many rounds as the longest chain could take
        reached = [x for n, x in enumerate(statements) if n not in trials and x.binds & needed]
        if needed == (needed := needed.union(*(each.reads | each.binds for each in reached))):
            break
    variables = {name for each in statements for name in each.binds} - fixed
    # A trial may also work through a helper of the student's, which changes a variable.
    helpers = [x for x in statements if x.is_definition and x.reads & leading]
    changed = {name for x in helpers for name in x.binds & variables}
    changed |= {name for x in helpers if not x.binds & needed for name in x.reads & variables}
    for each in map(statements.__getitem__, trials):
        if each.sets_attribute:
            return set()
        changed |= each.binds | (each.reads & variables)
    return set() if changed & needed else trials
