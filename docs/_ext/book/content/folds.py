"""Hints, solutions, plotting code and optional sections, folded away in the page."""

import html

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator


class Optional(SphinxDirective):
    """Says what the rest of its section holds. In the page, that rest is folded away."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        words, messages = self.parse_inline("\n".join(self.content), lineno=self.lineno)
        lead = nodes.strong("", "Optional."), nodes.Text(" ")
        return [nodes.paragraph("", "", *lead, *words, classes=["optional-note"]), *messages]


def fold_optional(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    opening = '<details class="fold optional"><summary>Show the working</summary>'
    for note in list(doctree.findall(nodes.paragraph)):
        if "optional-note" in note["classes"]:
            note.parent.insert(
                note.parent.index(note) + 1, nodes.raw("", opening, format="html")
            )
            note.parent.append(nodes.raw("", "</details>", format="html"))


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
