"""The ``printed`` directive: functions of ``reader_core``, taken from the code that ran."""

import ast
import inspect
import pkgutil
import re
import textwrap
from collections.abc import Callable
from itertools import groupby
from typing import Any

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

ANNOTATED = re.compile(r"^( *[\w.]+): \w+ =")


def bare_source(function: Callable[..., Any]) -> str:
    """Without docstring or annotations: the chapter's prose does their work."""
    source = textwrap.dedent(inspect.getsource(function))
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    assert not definition.decorator_list, "a listing would hide the decorator"
    for argument in ast.walk(definition.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    first = definition.body[0]
    has_docstring = ast.get_docstring(definition) is not None
    body = source.splitlines()[first.end_lineno if has_docstring else first.lineno - 1 :]
    body = [ANNOTATED.sub(r"\1 =", line) for line in body]
    return "\n".join([f"def {definition.name}({ast.unparse(definition.args)}):", *body])


def listing(module: str, names: str) -> str:
    """Methods, named as in ``Dense.forward``, stand under the first line of their class."""

    def find(name: str) -> Any:
        return pkgutil.resolve_name(f"reader_core.{module}:{name}")

    blocks = []
    for owner, members in groupby(names.split(), lambda name: name.rpartition(".")[0]):
        sources = [bare_source(find(name)) for name in members]
        if owner:
            sources = [f"class {owner}:\n" + textwrap.indent("\n\n".join(sources), "    ")]
        blocks += sources
    return "\n\n\n".join(blocks)


class Printed(SphinxDirective):
    """Takes one module and names within it, as in ``loss penalty objective``."""

    required_arguments = 2
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        module, names = self.arguments
        code, file = listing(module, names), f"reader_core/{module.replace('.', '/')}.py"
        return [
            nodes.container(
                "",
                nodes.paragraph("", file, classes=["printed-from"]),
                nodes.literal_block(code, code, language="python"),
                classes=["printed"],
            )
        ]
