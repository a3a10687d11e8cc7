"""The ``printed`` directive: functions of ``reader_core``, taken from the code that ran."""

import ast
import inspect
import pkgutil

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata


def without_docstring(source: str) -> str:
    """The chapter's prose explains the function; its examples are in the API reference."""
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef | ast.ClassDef)
    lines = source.splitlines()
    if ast.get_docstring(definition):
        docstring = definition.body[0]
        del lines[docstring.lineno - 1 : docstring.end_lineno]
    return "\n".join(lines)


class Printed(SphinxDirective):
    """Takes one module and names within it, as in ``loss penalty objective``."""

    required_arguments = 2
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        module, names = f"reader_core.{self.arguments[0]}", self.arguments[1].split()
        objects = [pkgutil.resolve_name(f"{module}:{name}") for name in names]
        code = "\n\n\n".join(without_docstring(inspect.getsource(each)) for each in objects)
        file = f"reader_core/{self.arguments[0]}.py"
        return [
            nodes.container(
                "",
                nodes.paragraph("", file, classes=["printed-from"]),
                nodes.literal_block(code, code, language="python"),
                classes=["printed"],
            )
        ]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("printed", Printed)
    return {"parallel_read_safe": True}
