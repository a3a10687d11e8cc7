"""Write a resolved doctree's prose in the Markdown that plain Jupyter reads."""

import html
import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from docutils import nodes
from sphinx import addnodes
from sphinx.locale import admonitionlabels
from sphinx.util import logging

from ..addresses import data_uri
from ..assets.bundle import PALETTE

logger = logging.getLogger(__name__)


def fold(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"


def escaped(text: str) -> str:
    return re.sub(r"[\\`*_\]$|~]", r"\\\g<0>", text).replace("<", "&lt;").replace("\n", " ")


def quoted(text: str) -> str:
    return textwrap.indent(text, "> ", lambda line: True)


def fence(code: str, least: int) -> str:
    """More backticks than the code has in a row."""
    return "`" * max(least, 1 + max(map(len, re.findall("`*", code))))


def tex(node: nodes.Element) -> str:
    """On one line and without bars, so that it can stand in a quotation or a table."""
    return " ".join(node.astext().replace(r"\|", r"\Vert ").replace("|", r"\vert ").split())


def no_form(node: nodes.Node, what: str = "") -> str:
    logger.warning("%s has no form in a notebook", what or type(node).__name__, location=node)
    return escaped(node.astext())


@dataclass
class Markdown:
    numbers: dict[str, tuple[int, ...]]  # of the page's equations, figures and so on, by id
    address: str  # of the page on the web, or empty if that is not known
    sources: Path  # where the paths of images start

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
                code = node.astext().replace("\n", " ")
                ticks, gap = fence(code, 1), " " * ("`" in code)
                return f"{ticks}{gap}{code}{gap}{ticks}"
            case nodes.emphasis() | nodes.title_reference():
                return f"*{self.words(node)}*"
            case nodes.strong():
                return f"**{self.words(node)}**"
            case nodes.subscript():
                return f"<sub>{self.words(node)}</sub>"
            case nodes.superscript() | nodes.footnote_reference():
                return f"<sup>{self.words(node)}</sup>"
            case nodes.abbreviation() if node.get("explanation"):
                return f"{self.words(node)} ({escaped(node['explanation'])})"
            case nodes.reference():
                return self.link(node)
            case nodes.image():
                return self.image(node)
            case nodes.raw():
                return node.astext().strip() if "html" in node["format"].split() else ""
            case addnodes.index():
                return ""
            case nodes.inline() | nodes.abbreviation() | nodes.target() | nodes.problematic():
                for idea, colour in PALETTE.items():
                    if f"key-{idea}" in node["classes"]:
                        return f'<span style="color: {colour}">{self.words(node)}</span>'
                return self.words(node)
        return no_form(node)

    def link(self, node: nodes.reference) -> str:
        """A notebook may be downloaded alone, so it can link only to the web."""
        words, address = self.words(node), urljoin(self.address, node.get("refuri", ""))
        return (
            f"[{words}]({address})" if "refuri" in node and urlsplit(address).scheme else words
        )

    def image(self, node: nodes.image) -> str:
        """The picture travels inside the notebook."""
        address, file = node["uri"], self.sources / node["uri"]
        if file.is_file():  # else it is on the web, or Sphinx has warned
            address = data_uri(file)
        attributes = {"alt": node.get("alt"), "width": node.get("width"), "src": address}
        pairs = [f'{name}="{html.escape(text)}"' for name, text in attributes.items() if text]
        return f"<img {' '.join(pairs)}>"

    def blocks(self, children: Iterable[nodes.Node]) -> str:
        return "\n\n".join(filter(None, map(self.block, children)))

    def block(self, node: nodes.Node) -> str:
        match node:
            case nodes.Invisible() | nodes.system_message():
                return ""
            case nodes.paragraph() if "printed-from" in node["classes"]:
                return f"From `{node.astext()}`:"
            case nodes.paragraph():
                return self.words(node)
            case nodes.caption() | nodes.title() if self.is_numbered(node.parent):
                kinds = {"figure": "Figure", "table": "Table", "container": "Listing"}
                name = f"{kinds[node.parent.tagname]} {self.number(node.parent)}"
                return f"**{name}.** {self.words(node)}"
            case nodes.Titular() | nodes.term() | nodes.caption() | nodes.field_name():
                return f"**{self.words(node)}**"
            case nodes.attribution():
                return f"— {self.words(node)}"
            case nodes.math_block():
                tag = rf" \tag{{{self.number(node)}}}" if node.get("number") else ""
                return f"$${tex(node)}{tag}$$"
            case nodes.literal_block() | nodes.doctest_block():
                language = "python" if node.get("language", "").startswith("py") else ""
                ticks = fence(node.astext(), 3)
                return f"{ticks}{language}\n{node.astext()}\n{ticks}"
            case nodes.transition():
                return "---"
            case nodes.footnote():
                return f"<sup>{node[0].astext()}</sup> {self.blocks(node.children[1:])}"
            case nodes.hint():
                return fold("Hint", self.blocks(node.children))
            case nodes.Admonition() | nodes.block_quote() | nodes.topic() | nodes.sidebar():
                label = admonitionlabels.get(type(node).__name__)
                return quoted(f"**{label}**\n\n" * bool(label) + self.blocks(node.children))
            case nodes.bullet_list() | nodes.enumerated_list():
                ordered = isinstance(node, nodes.enumerated_list)
                mark = (f"{node.get('start', 1)}. " if ordered else "- ").ljust(4)
                items = [self.blocks(item.children) for item in node]
                indented = [textwrap.indent(item, " " * len(mark)) for item in items]
                return "\n".join(mark + item[len(mark) :] for item in indented)
            case nodes.tgroup():
                return self.table(node)
            case (
                nodes.container()
                | nodes.compound()
                | nodes.figure()
                | nodes.legend()
                | nodes.table()
                | nodes.definition_list()
                | nodes.definition_list_item()
                | nodes.definition()
                | nodes.field_list()
                | nodes.field()
                | nodes.field_body()
                | addnodes.glossary()
            ):
                return self.blocks(node.children)
        return self.inline(node)

    def is_numbered(self, node: nodes.Element) -> bool:
        return any(id in self.numbers for id in node["ids"][:1])

    def table(self, node: nodes.tgroup) -> str:
        if any(
            cell.get("morecols") or cell.get("morerows") for cell in node.findall(nodes.entry)
        ):
            return no_form(node, "a table with merged cells")
        rows = [
            [re.sub(r"\n+", "<br>", self.blocks(entry.children)) for entry in row]
            for row in node.findall(nodes.row)
        ]
        head = rows.pop(0) if node.next_node(nodes.thead) else [""] * node["cols"]
        lines = [[re.sub(r"(?<!\\)\|", r"\|", cell) for cell in row] for row in [head, *rows]]
        lines.insert(1, [":--"] * len(head))
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)
