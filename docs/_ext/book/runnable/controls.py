"""The buttons of answers and code, and the script that works them.

They are in the page as it is served, so that nothing moves when the script arrives. Only
the ``html`` builder gets them. ``data-work`` is the name under which the work is kept.
"""

import html
import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ConfigError

from ..addresses import stamped


def button(
    role: str, words: str, *, main: bool = False, hidden: bool = False, disabled: bool = False
) -> str:
    return (
        f'<button type="button" class="work-button{" main" * main}" data-role="{role}"'
        f"{' hidden' * hidden}{' disabled' * disabled}>{words}</button>"
    )


def code_controls(work: str, *buttons: str) -> str:
    later = (
        button("stop", "Stop", hidden=True, disabled=True),
        button("reset", "Reset", hidden=True),
        button("undo", "Undo", hidden=True),
    )
    # An error in a cell is reported further down the page, with a link to this id.
    is_cell = work.startswith("cell/")
    anchor = f' id="cell-{html.escape(work.rpartition("/")[2])}"' * is_cell
    return (
        f'<div class="code-controls" data-work="{html.escape(work)}"{anchor}>'
        f"{''.join(buttons + later)}"
        '<span data-role="status" role="status"></span></div>'
    )


def raw(markup: str) -> nodes.raw:
    return nodes.raw("", markup, format="html")


def name_storage(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    name = app.config.book_storage_name
    if not re.fullmatch(r"[\w-]+", name):  # with a colon, it could fall among another's keys
        allowed = "letters, digits, hyphens and underscores"
        raise ConfigError(f"book_storage_name takes {allowed}, not {name!r}")
    context["storage_name"] = name


def add_script(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    body = context.get("body", "")
    if ' data-work="' in body:
        content = (app.outdir / "_static/book/workbench.js").read_bytes()
        later: dict[str, Any] = {"data-workbench": stamped("workbench.js", content)}
        app.add_js_file("book/work.js", loading_method="defer", **later)
    if ' data-parts="' in body:
        app.add_js_file("book/progress.js", loading_method="defer")
