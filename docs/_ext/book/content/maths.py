"""Render TeX with KaTeX as each page is read, so that the page needs no script for it."""

import html
import json
import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from ..assets.bundle import run_tool
from ..exercises.answers import question

logger = logging.getLogger(__name__)

PIECE = '<span class="katex-base">'


def settings_of(formula: nodes.Element) -> dict[str, bool]:
    return {
        "displayMode": isinstance(formula, nodes.math_block),
        "spoken": isinstance(formula.parent.parent, question),
    }


def typeset_all(formulas: list[dict[str, Any]]) -> list[dict[str, str]]:
    """For each formula's TeX and settings, what ``_web/tools/maths.mjs`` makes of it."""
    return json.loads(run_tool("maths", formulas)) if formulas else []


def render(app: Sphinx, doctree: nodes.document) -> None:
    formulas = [*doctree.findall(nodes.math), *doctree.findall(nodes.math_block)]
    results = typeset_all([{"tex": node.astext(), **settings_of(node)} for node in formulas])
    for node, result in zip(formulas, results, strict=True):
        node["katex"] = {"html": ""} | result
        if "error" in result:
            logger.warning("bad TeX: %s", result["error"], location=node)
        if "`" in node.astext():
            logger.warning("a role cannot stand inside maths: %s", node.astext(), location=node)


def hold_punctuation(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """A browser would break a line between a formula and the comma or bracket beside it."""
    for formula in list(doctree.findall(nodes.math)):
        parent, place = formula.parent, formula.parent.index(formula)
        held: list[nodes.Node] = [formula.deepcopy()]
        for side, pattern in (-1, r"[(“‘]+$"), (1, r"^[,.;:!?)”’]+"):
            text = parent[place + side] if 0 <= place + side < len(parent) else None
            if isinstance(text, nodes.Text) and (signs := re.search(pattern, text)):
                parent[place + side] = nodes.Text(re.sub(pattern, "", text))
                held.insert(0 if side < 0 else len(held), nodes.Text(signs[0]))
        if len(held) > 1:
            parent[place] = nodes.inline("", "", *held, classes=["unbroken"])


def inline_markup(katex: dict[str, str], is_drawn: bool) -> str:
    # Browsers leave MathML out when they work out the name of a control.
    spoken = katex.get("spoken")
    name = f' role="math" aria-label="{html.escape(spoken)}"' if spoken else ""
    # KaTeX cuts a formula into pieces. A line may end after any but the last.
    markup = re.sub(
        f"(?s)({PIECE}.*)(?={PIECE})",
        r'<span class="breakable">\1</span>',
        katex["html"],
        count=1,
    )
    return f'<span class="math{" drawn" * is_drawn}"{name}>{markup}</span>'


def block_markup(katex: dict[str, str], is_drawn: bool) -> str:
    return f'<div class="drawn">{katex["html"]}</div>' if is_drawn else katex["html"]


def visit_inline(self: HTML5Translator, node: nodes.math) -> None:
    self.body.append(inline_markup(node["katex"], "is_drawn" in node))
    raise nodes.SkipNode


def visit_block(self: HTML5Translator, node: nodes.math_block) -> None:
    # A formula wider than the screen scrolls, so the keyboard must be able to reach it.
    self.body.append(self.starttag(node, "div", CLASS="math", tabindex="0"))
    self.body.append(block_markup(node["katex"], "is_drawn" in node))
    if node.get("number"):
        self.body.append(f'<span class="eqno">({get_node_equation_number(self, node)})</span>')
    self.body.append("</div>\n")
    raise nodes.SkipNode
