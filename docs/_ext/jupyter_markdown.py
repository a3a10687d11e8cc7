"""Write a resolved doctree's prose in the Markdown that plain Jupyter reads."""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass

from docutils import nodes
from sphinx.errors import SphinxError

from web import PALETTE


class NoNotebookForm(SphinxError):
    category = "Cannot write a notebook"

    def __init__(self, node: nodes.Node) -> None:
        where = node.source or (node.document and node.document["source"])
        super().__init__(f"{where}: a {type(node).__name__} node has no form in Jupyter")


def fold(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"


def escaped(text: str) -> str:
    return re.sub(r"[\\`*_\]$|]", r"\\\g<0>", text).replace("<", "&lt;").replace("\n", " ")


def tex(node: nodes.Element) -> str:
    """On one line and without bars, so that it can stand in a quotation or a table."""
    return " ".join(node.astext().replace(r"\|", r"\Vert ").replace("|", r"\vert ").split())


@dataclass
class Markdown:
    numbers: dict[str, tuple[int, ...]]  # of the page's equations, figures and exercises, by id
    notebooks: set[str]  # the names of the notebooks beside this one

    def number(self, node: nodes.Element) -> str:
        return ".".join(map(str, self.numbers[node["ids"][0]]))

    def words(self, parent: nodes.Node) -> str:
        return "".join(map(self.inline, parent.children))

    def inline(self, node: nodes.Node) -> str:
        match node:
            case nodes.Text():
                return escaped(node.astext())
            case nodes.math():
                return f"${tex(node)}$"
            case nodes.literal():
                return f"`{node.astext()}`"
            case nodes.emphasis():
                return f"*{self.words(node)}*"
            case nodes.strong():
                return f"**{self.words(node)}**"
            case nodes.reference():
                return self.link(node)
            case nodes.inline():
                for idea, colour in PALETTE.items():
                    if f"key-{idea}" in node["classes"]:
                        return f'<span style="color: {colour}">{self.words(node)}</span>'
                return self.words(node)
        raise NoNotebookForm(node)

    def link(self, node: nodes.reference) -> str:
        """A notebook cannot know the site's address, so only other chapters stay linked."""
        words, address = self.words(node), node.get("refuri", "")
        page = address.partition(".html")[0]
        if page in self.notebooks:
            return f"[{words}]({page}.ipynb)"
        return f"[{words}]({address})" if "://" in address else words

    def blocks(self, children: Iterable[nodes.Node]) -> str:
        return "\n\n".join(filter(None, map(self.block, children)))

    def block(self, node: nodes.Node) -> str:
        match node:
            case nodes.target() | nodes.comment():
                return ""
            case nodes.paragraph() if "printed-from" in node["classes"]:
                return f"From `{node.astext()}`:"
            case nodes.paragraph():
                return self.words(node)
            case nodes.title() | nodes.term() | nodes.rubric():
                return f"**{self.words(node)}**"
            case nodes.math_block():
                tag = rf" \tag{{{self.number(node)}}}" if node.get("number") else ""
                return f"$${tex(node)}{tag}$$"
            case nodes.literal_block():
                language = "python" if node.get("language", "").startswith("py") else ""
                return f"```{language}\n{node.astext()}\n```"
            case nodes.hint():
                return fold("Hint", self.blocks(node.children))
            case nodes.admonition() | nodes.block_quote():
                return textwrap.indent(self.blocks(node.children), "> ", lambda line: True)
            case nodes.bullet_list() | nodes.enumerated_list():
                mark = "-" if isinstance(node, nodes.bullet_list) else "1."
                items = [textwrap.indent(self.blocks(item.children), "    ") for item in node]
                return "\n".join(mark + item[len(mark) :] for item in items)
            case nodes.table() if len(node) == 1:  # a caption has no form yet
                return self.table(node)
            case (
                nodes.container()
                | nodes.definition_list()
                | nodes.definition_list_item()
                | nodes.definition()
            ):
                return self.blocks(node.children)
        raise NoNotebookForm(node)

    def table(self, node: nodes.table) -> str:
        head, *body = (
            [self.blocks(entry.children) for entry in row] for row in node.findall(nodes.row)
        )
        return "\n".join(f"| {' | '.join(row)} |" for row in [head, [":--"] * len(head), *body])
