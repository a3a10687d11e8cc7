"""Hints, solutions and plotting code, folded away in the page."""

import html

from docutils import nodes
from sphinx.writers.html5 import HTML5Translator


def visit_solution(self: HTML5Translator, node: nodes.Element) -> None:
    self.body.append(
        self.starttag(node, "details", CLASS="fold") + "<summary>Solution</summary>"
    )
    for child in node.children[1:]:  # all but the title
        child.walkabout(self)
    raise nodes.SkipChildren


def visit_hint(self: HTML5Translator, node: nodes.Element) -> None:
    self.body.append(self.starttag(node, "details", CLASS="fold") + "<summary>Hint</summary>")


def visit_code(self: HTML5Translator, node: nodes.Element) -> None:
    """As MyST-NB's, without the label that hides its visible words from a screen reader."""
    show, hide = html.escape(node["prompt_show"]), html.escape(node["prompt_hide"])
    self.body.append(
        self.starttag(node, "details", CLASS="admonition hide")
        + f'<summary><p class="collapsed admonition-title">{show}</p>'
        + f'<p class="expanded admonition-title">{hide}</p></summary>'
    )


def depart_fold(self: HTML5Translator, node: nodes.Element) -> None:
    self.body.append("</details>\n")
