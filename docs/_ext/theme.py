"""Lighten the theme: ship only those of its rules that the built pages can use."""

import re
import shutil
from typing import Any

from myst_nb.sphinx_ import HideCodeCellNode, depart_HideCellInput, visit_HideCellInput
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

from web import run_tool

TRIMMED = "_static/trimmed.css"
# The stylesheets of Sphinx, the theme and the extensions, in the order of their cascade.
STYLESHEETS = [
    "basic.css",
    "styles/pydata-sphinx-theme.css",
    "pygments.css",
    "styles/sphinx-book-theme.css",
    "mystnb.*.css",
    "copybutton.css",
    "exercise.css",
]
# entries/theme.ts does what the book needs of these.
UNUSED_SCRIPTS = [
    "_static/doctools.js",
    "_static/sphinx_highlight.js",
    "_static/scripts/sphinx-book-theme.js",
]


def add_context(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    context.update(trimmed_css=TRIMMED, unused_scripts=UNUSED_SCRIPTS)


def visit_folded_code(self: HTML5Translator, node: HideCodeCellNode) -> None:
    """MyST-NB's fold, without the label that hides its visible words from a screen reader."""
    start = len(self.body)
    visit_HideCellInput(self, node)
    self.body[start:] = [re.sub(' aria-label="[^"]*"', "", part) for part in self.body[start:]]


def trim(app: Sphinx, exception: Exception | None) -> None:
    if app.builder.name != "html" or exception:
        return
    static = app.outdir / "_static"
    sheets = [max(static.glob(name), key=lambda f: f.stat().st_mtime) for name in STYLESHEETS]
    css = "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    css = re.sub(r"@font-face\s*{[^}]*}", "", css)  # only icon fonts

    # A script may add any class that it names.
    texts = [
        file.read_text("utf-8") for file in [*static.glob("*.js"), *static.glob("book/*.js")]
    ]
    for page in app.outdir.rglob("*.html"):
        texts += set(re.findall(r"<\w[^>]*>", page.read_text(encoding="utf-8")))
    words = sorted(set(re.findall(r"[A-Za-z][\w-]*", " ".join(texts))))
    trimmed = run_tool("trim", {"css": css, "words": words})
    (app.outdir / TRIMMED).write_text(trimmed, encoding="utf-8")
    for unused in ["scripts", "styles", "vendor"]:
        shutil.rmtree(static / unused)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_node(HideCodeCellNode, True, html=(visit_folded_code, depart_HideCellInput))
    app.add_js_file("book/theme.js", priority=100)
    app.connect("html-page-context", add_context)
    app.connect("build-finished", trim, priority=800)  # after the last stylesheet is written
    return {"parallel_read_safe": True}
