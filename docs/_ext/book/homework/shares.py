"""Which functions of an exercise earn a share of its points."""

import ast


def definitions_in(code: str) -> dict[str, str]:
    """Each function and class, in a form that ignores comments, layout and its docstring."""
    found = {}
    for node in ast.parse(code).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.body = node.body[ast.get_docstring(node) is not None :]
            found[node.name] = ast.dump(node)
    return found


def shares_of(starter: str, solution: str, tried: set[str]) -> list[list[str]]:
    """For each share, the functions that decide it. ``tried`` are those that have cases.

    A function that the starter gives complete earns nothing by itself. But where something else
    is to be written that has no cases, such as a class, the given ones are what tries it.
    """
    given, wanted = definitions_in(starter), definitions_in(solution)
    asked = [name for name in given if given[name] != wanted.get(name)]
    shares = [[name] for name in asked if name in tried]
    complete = [name for name in given if name in tried and name not in asked]
    return [*shares, complete] if complete and {*asked} - tried else shares
