"""The ``laboratory`` directive: a place for the live laboratory, and the data it opens with."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from .figures import AS_JSON, compact
from .value_role import computed_text

HOOK = "data-laboratory"
PLACES = [
    {"name": "digit/", "what": "one of your digits"},
    {"name": "run/", "what": "one of your runs"},
]


class Laboratory(SphinxDirective):
    """Takes an expression for the data. Its content stands in where there are no scripts."""

    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        expression = AS_JSON.format(self.arguments[0])
        data = computed_text(self.state.document, self.get_location(), expression)
        if not data:
            return []
        # The page's address names its settings after this id.
        box = nodes.container(ids=["fig-lab"], classes=["laboratory"], places=PLACES)
        script = f'<script type="application/json" {HOOK}>{compact(data)}</script>'
        box += [*self.parse_content_to_nodes(), nodes.raw("", script, format="html")]
        return [box]


def add_script(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    if f" {HOOK}>" in context.get("body", ""):
        app.add_css_file("book/laboratory.css")
        app.add_js_file("book/laboratory.js", loading_method="defer")
