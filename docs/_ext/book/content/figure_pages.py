"""For a lecture: the tools under each figure, and the page that shows it alone."""

import html
from typing import Any, cast

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment

from .figures import address, markup, picture, root_of

FOLDER = "figures"


def note_figures(app: Sphinx, doctree: nodes.document) -> None:
    names = [drawn["name"] for drawn in doctree.findall(picture)]
    app.env.metadata[app.env.docname]["figures"] = names


def page_names(env: BuildEnvironment) -> set[str]:
    return {
        f"{FOLDER}/{name}"
        for page in env.found_docs
        for name in env.metadata[page].get("figures", [])
    }


def tools(drawn: picture, number: str, title: str, page: str, *more: str) -> str:
    """entries/figure-tools.ts works the buttons. The links need no script."""
    name, slide = drawn["name"], root_of(page) + address(drawn, ".png")
    return (
        f'<div class="figure-tools" role="group" aria-label="{number}" data-name="{name}"'
        f' data-title="{html.escape(title)}">'
        '<button type="button" data-role="present">Present</button>'
        '<button type="button" data-role="copy-link" aria-live="polite">Copy link</button>'
        f'<a href="{slide}" download="{name}.png">Download</a>{"".join(more)}</div>'
    )


def add_tools_and_pages(app: Sphinx, doctree: nodes.document, page: str) -> None:
    builder = cast(StandaloneHTMLBuilder, app.builder)
    for drawn in list(doctree.findall(picture)):
        figure, name = drawn.parent, drawn["name"]
        alone = f"{FOLDER}/{name}"
        numbers = app.env.toc_fignumbers.get(page, {}).get("figure", {}).get(f"fig-{name}", ())
        number = f"Figure {'.'.join(map(str, numbers))}".strip()
        title = f"{number} · {app.env.titles[page].astext()}"

        link = f'<a data-keeps-state href="{root_of(page)}{alone}.html">Open alone</a>'
        row = nodes.raw("", tools(drawn, number, title, page, link), format="html")
        figure.parent.insert(figure.parent.index(figure) + 1, row)
        context: dict[str, Any] = {
            "title": html.escape(title),
            "passage": f"{root_of(alone)}{page}.html#fig-{name}",
            "body": markup(drawn, root_of(alone)),
            "tools": tools(drawn, number, title, alone),
        }
        builder.handle_page(alone, context, "figure.html")


def add_scripts(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    body = context.get("body", "")
    if '<div data-figure="' in body:
        app.add_js_file("book/figures.js")
    if '<div class="figure-static">' in body:
        app.add_js_file("book/figure-tools.js", loading_method="defer")
