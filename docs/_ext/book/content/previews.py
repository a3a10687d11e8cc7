"""Write what ``_web/frame/previews.ts`` shows for an equation, a figure or a term."""

import re
from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from ..assets.data_scripts import data_script
from .definitions import meaning_of
from .figures import picture

PREVIEWS = "_static/previews"


def previews_in(app: Sphinx, doctree: nodes.document) -> Iterator[tuple[str, str]]:
    builder: Any = app.builder

    def paragraph(words: nodes.Element) -> str:
        copy = nodes.paragraph("", "", *words.deepcopy().children)
        # A link's address holds only on its own page.
        for link in list(copy.findall(nodes.reference)):
            link.parent.replace(link, link.children)
        return str(builder.render_partial(copy)["fragment"])

    for node in doctree.findall(nodes.Element):
        match node:
            case nodes.math_block() if node.get("label"):
                yield node["ids"][0], f'<div class="math">{node["katex"]["html"]}</div>'
            case nodes.term() if node["ids"]:
                yield node["ids"][0], paragraph(meaning_of(node.parent))
            case nodes.figure() if node["ids"] and (caption := node.next_node(nodes.caption)):
                drawn = node.next_node(picture)
                # The figure itself may be on the same page, so its ids are taken.
                svg = re.sub(
                    r' id="|href="#|url\(#', r"\g<0>preview-", drawn["svg"] if drawn else ""
                )
                yield (
                    node["ids"][0],
                    f'<div class="figure-static">{svg}</div>{paragraph(caption)}',
                )


def write_previews(app: Sphinx, doctree: nodes.document, page: str) -> None:
    folder = app.outdir / PREVIEWS
    folder.mkdir(parents=True, exist_ok=True)
    for id, markup in previews_in(app, doctree):
        (folder / f"{id}.js").write_bytes(data_script(markup))
