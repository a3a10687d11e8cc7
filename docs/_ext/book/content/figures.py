"""The ``book-figure`` directive: the figure that the cell above drew, and its data."""

import base64
import html
import json
from functools import partial
from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec
from sphinx.writers.html5 import HTML5Translator

from ..addresses import stamped
from ..assets.data_scripts import data_script
from ..paths import WEB
from . import figure_svg
from .value_role import computed_text

logger = logging.getLogger(__name__)

FIGURE_FILES = "_static/figures"
FORMS = Path(__file__).with_name("figure_forms.py")
FACE = WEB / "node_modules/source-sans/TTF/SourceSans3-Regular.ttf"
# Single expressions, so as to leave no names behind in the chapter's kernel.
AS_FORMS = "__import__('runpy').run_path({!r})['forms'](fig, {!r}, {!r})"
AS_JSON = "__import__('json').dumps({}, default=lambda a: a.tolist(), allow_nan=False)"


class picture(nodes.General, nodes.Element):
    """A figure's static form (``svg``, ``alt``) and, if explorable, its ``data``.

    ``files`` holds what the page does not carry, by the ending of each file's name.
    """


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
        saved = ask(AS_FORMS.format(str(FORMS), name, str(FACE)))
        arrays = {
            option: ask(AS_JSON.format(self.options[option]))
            for option in self.options.keys() & {"data", "large"}
        }
        if not saved or not all(arrays.values()):
            return []
        alt, forms = self.options["alt"], json.loads(saved)
        files = {
            ".png": base64.b64decode(forms["slide"]),
            ".light.svg": figure_svg.standalone(forms["phone"]).encode(),
        }
        if "large" in arrays:
            files[".js"] = data_script(json.loads(compact(arrays["large"])))
        drawn = picture(name=name, alt=alt, svg=figure_svg.inline(forms["page"], alt))
        drawn["files"] = files
        if "data" in arrays:
            drawn["data"] = compact(arrays["data"])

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


def write_files(app: Sphinx, doctree: nodes.document, page: str) -> None:
    folder = app.outdir / FIGURE_FILES
    for drawn in doctree.findall(picture):
        files = drawn["files"]
        files[".dark.svg"] = figure_svg.darkened(files[".light.svg"].decode()).encode()
        folder.mkdir(parents=True, exist_ok=True)
        for ending, content in files.items():
            (folder / f"{drawn['name']}{ending}").write_bytes(content)


def root_of(page: str) -> str:
    return "../" * page.count("/")


def address(node: picture, ending: str) -> str:
    return stamped(f"{FIGURE_FILES}/{node['name']}{ending}", node["files"][ending])


def markup(node: picture, root: str) -> str:
    size = figure_svg.size_of(node["files"][".light.svg"].decode())
    width, height = (round(float(side)) for side in size)
    sources = {theme: root + address(node, f".{theme}.svg") for theme in ["light", "dark"]}
    # A lazy image is not fetched while it is hidden, so only a phone pays for these.
    narrow = "".join(
        f'<img class="on-{theme}" loading="lazy" src="{source}"'
        f' width="{width}" height="{height}" alt="{html.escape(node["alt"])}">'
        for theme, source in sources.items()
    )
    static = f'<div class="figure-static">{node["svg"]}{narrow}</div>'
    if "data" not in node:
        return static
    large = f' data-large="{address(node, ".js")}"' if ".js" in node["files"] else ""
    # Mounting as the page is parsed means that the static form is never painted first.
    mount = f"<script>window.mountFigure?.({node['data']})</script>"
    return f'<div data-figure="{node["name"]}"{large}>{static}{mount}</div>'


def visit_picture(self: HTML5Translator, node: picture) -> None:
    self.body.append(markup(node, root_of(self.builder.current_docname)))
    raise nodes.SkipNode
