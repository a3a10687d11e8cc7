"""The ``book-figure`` directive: the figure that the cell above drew, and its data."""

import hashlib
import html
import json
import re
from functools import partial
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec
from sphinx.writers.html5 import HTML5Translator

from ..assets.bundle import PALETTE
from ..paths import WEB
from .value_role import computed_text

logger = logging.getLogger(__name__)

LARGE_DATA = "_static/figures"
# Single expressions, so as to leave no names behind in the chapter's kernel.
AS_SVG = """__import__("matplotlib").rc_context(
    {{"svg.fonttype": "none", "svg.hashsalt": "{name}"}}
)(lambda file: fig.savefig(file, format="svg", transparent=True) or file.getvalue())(
    __import__("io").StringIO()
)"""
AS_JSON = "__import__('json').dumps({}, default=lambda a: a.tolist(), allow_nan=False)"


class picture(nodes.General, nodes.Element):
    """A figure's static form (``svg``, ``alt``) and, if explorable, ``data`` and ``large``."""


def inline_svg(svg: str, alt: str) -> str:
    """Fit matplotlib's file to stand inside a page, in the colours of the page's theme."""
    view_box = re.findall(r'viewBox="[^"]*"', svg)[0]
    body = svg[svg.index("</defs>") + len("</defs>") :]  # drops a style that would leak
    used = set(re.findall(r'(?:href="|url\()#([\w-]+)', body))
    body = re.sub(r' id="([^"]*)"', lambda id: id[0] if id[1] in used else "", body)
    body = re.sub(r"font-family: [^;\"]*;? ?", "", body)
    body = re.sub(r' (?:d|x|y)="[^"]*"', lambda at: re.sub(r"(\.\d\d)\d+", r"\1", at[0]), body)
    for idea, colour in PALETTE.items():
        body = body.replace(colour, f"var(--{idea})")
    body = " ".join(body.split())
    return f'<svg {view_box} role="img" aria-label="{html.escape(alt)}">{body}'


class BookFigure(SphinxDirective):
    required_arguments = 1
    has_content = True
    option_spec: ClassVar[OptionSpec] = dict.fromkeys(
        ["alt", "data", "large"], directives.unchanged_required
    )

    def run(self) -> list[nodes.Node]:
        name, document = self.arguments[0], self.state.document
        if "data" in self.options and not (WEB / f"figures/{name}.tsx").exists():
            raise self.error(f"an explorable figure needs a view, _web/figures/{name}.tsx")
        if "alt" not in self.options or not self.content or "" in self.content:
            raise self.error(
                "a figure needs one line of alt text, and one paragraph of caption"
            )

        ask = partial(computed_text, document, self.get_location())
        svg = ask(AS_SVG.format(name=name))
        arrays = {
            option: ask(AS_JSON.format(self.options[option]))
            for option in self.options.keys() & {"data", "large"}
        }
        if not svg or not all(arrays.values()):
            return []
        alt = self.options["alt"]
        drawn = picture(name=name, alt=alt, svg=inline_svg(svg, alt))
        drawn.attributes.update({option: compact(text) for option, text in arrays.items()})

        words, messages = self.parse_inline("\n".join(self.content), lineno=self.lineno)
        figure = nodes.figure("", drawn, nodes.caption("", "", *words), classes=["book-figure"])
        self.set_source_info(figure)
        self.options["name"] = f"fig-{name}"
        self.add_name(figure)
        return [figure, *messages]


def fold_code_beneath(app: Sphinx, doctree: nodes.document) -> None:
    """Move the cell that drew each figure out of the reading path."""
    for drawn in list(doctree.findall(picture)):
        figure = drawn.parent
        place = figure.parent.index(figure)
        cell = figure.parent[place - 1]
        if (
            isinstance(cell, nodes.container)
            and cell.get("hide_mode") == "input"
            and len(cell) == 1
        ):
            cell["classes"].append("figure-code")
            figure.parent[place - 1 : place + 1] = [figure, cell]
        else:
            problem = "a figure must follow a cell tagged hide-input and remove-output"
            logger.warning(problem, location=figure)


def compact(data: str) -> str:
    """Rewrite JSON with seven significant figures, safe to stand in a script element."""

    def shorten(text: str) -> float:
        number = float(f"{float(text):.7g}")
        return int(number) if number.is_integer() else number

    values = json.loads(data, parse_float=shorten)
    return json.dumps(values, separators=(",", ":")).replace("<", "\\u003c")


def large_path(node: picture) -> str:
    return f"{LARGE_DATA}/{node['name']}.js"


def visit_picture(self: HTML5Translator, node: picture) -> None:
    static = f'<div class="figure-static">{node["svg"]}</div>'
    if "data" not in node:
        self.body.append(static)
        raise nodes.SkipNode
    large = ""
    if "large" in node:
        version = hashlib.sha256(node["large"].encode()).hexdigest()[:8]
        large = f' data-large="{large_path(node)}?v={version}"'
    # Mounting as the page is parsed means that the static form is never painted first.
    mount = f"<script>window.mountFigure?.({node['data']})</script>"
    self.body.append(f'<div data-figure="{node["name"]}"{large}>{static}{mount}</div>')
    raise nodes.SkipNode


def add_scripts(
    app: Sphinx, page: str, template: str, context: Any, doctree: nodes.document | None
) -> None:
    if doctree is None:
        return
    explorable = [node for node in doctree.findall(picture) if "data" in node]
    if explorable:
        app.add_js_file("book/figures.js")
    for node in explorable:
        if "large" in node:
            # A script, because a page opened from disk may not fetch.
            path = app.outdir / large_path(node)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"document.currentScript.data={node['large']}", encoding="utf-8")
