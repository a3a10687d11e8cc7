"""The global names that a piece of code binds and reads."""

import symtable
from collections.abc import Iterator


def global_symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in table.get_symbols() if symbol.is_global())
    for inner in table.get_children():
        yield from global_symbols(inner)


def bound_and_read(code: str) -> tuple[set[str], set[str]]:
    """Raises SyntaxError at IPython's own syntax."""
    symbols = list(global_symbols(symtable.symtable(code, "<cell>", "exec")))
    return (
        {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()},
        {each.get_name() for each in symbols if each.is_referenced()},
    )
