"""Give a Run button to each visible cell that Python in the page can run."""

import ast
import builtins
import sys
from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from book_runtime.pictures import UNDRAWN

from ..names import bound_and_read
from .controls import button, code_controls, raw

logger = logging.getLogger(__name__)

IN_THE_PAGE = {"numpy", "reader_core", "book_runtime", *sys.stdlib_module_names}
NEEDS_MATPLOTLIB = "reader_core.plots"


def visible_code(doctree: nodes.document) -> Iterator[tuple[nodes.Element, str]]:
    """The part of each cell that holds its code, and that code. A folded cell needs a name."""
    for source in doctree.findall(nodes.container):
        if source.get("nb_element") != "cell_code_source":
            continue
        if "hide_mode" not in source.parent or "name" in source.parent["cell_metadata"]:
            yield source, source[-1].astext()


def imports(code: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (package + alias.name for alias in node.names)


def is_available(module: str) -> bool:
    return module.partition(".")[0] in IN_THE_PAGE and not module.startswith(NEEDS_MATPLOTLIB)


def find_runnable(app: Sphinx, doctree: nodes.document) -> None:
    seen: set[str] = set()
    # By the time that the page has run the cells so far.
    defined = {*vars(builtins), *UNDRAWN}
    for source, code in visible_code(doctree):
        name = source.parent["cell_metadata"].get("name")
        if not name:
            logger.warning("a visible cell needs a :name:", location=source)
        elif name in seen:
            logger.warning("two cells are named %s", name, location=source)
        seen.add(name)
        try:
            bound, read = bound_and_read(code)
        except SyntaxError:  # IPython's own syntax, which the page's Python lacks
            continue
        if all(map(is_available, imports(code))) and read <= defined | bound:
            defined |= bound
            source["work"] = f"cell/{app.env.docname}/{name}"


def add_buttons(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for source in doctree.findall(nodes.container):
        if "work" in source:
            source += raw(code_controls(source["work"], button("run", "Run", main=True)))
