"""Render TeX with KaTeX as each page is read, so that the page needs no script for it."""

import json

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from ..assets.bundle import run_tool

logger = logging.getLogger(__name__)


def render(app: Sphinx, doctree: nodes.document) -> None:
    formulas = [*doctree.findall(nodes.math), *doctree.findall(nodes.math_block)]
    if not formulas:
        return
    request = [
        {"tex": node.astext(), "displayMode": isinstance(node, nodes.math_block)}
        for node in formulas
    ]
    for node, result in zip(formulas, json.loads(run_tool("maths", request)), strict=True):
        node["html"] = result.get("html", "")
        if "error" in result:
            logger.warning("bad TeX: %s", result["error"], location=node)
        if "`" in node.astext():
            logger.warning("a role cannot stand inside maths: %s", node.astext(), location=node)


def visit_inline(self: HTML5Translator, node: nodes.math) -> None:
    self.body.append(f'<span class="math">{node["html"]}</span>')
    raise nodes.SkipNode


def visit_block(self: HTML5Translator, node: nodes.math_block) -> None:
    # A formula wider than the screen scrolls, so the keyboard must be able to reach it.
    self.body.append(self.starttag(node, "div", CLASS="math", tabindex="0") + node["html"])
    if node.get("number"):
        self.body.append(f'<span class="eqno">({get_node_equation_number(self, node)})</span>')
    self.body.append("</div>\n")
    raise nodes.SkipNode
