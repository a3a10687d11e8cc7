"""Link the package's names in the prose to their entries, and a listing to its source."""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.nodes import make_refnode

SOURCE_PAGE = "reference/source"
NO_LINKS_INSIDE = (nodes.reference, nodes.title, addnodes.desc_signature)


def full_name(code: str) -> str:
    """A plain word such as ``softmax`` may be the student's own function, so it is left."""
    name = re.sub(r"\(.*", "", code)
    if name.partition(".")[0] in ("rc", "reader_core"):
        return re.sub(r"^rc\b", "reader_core", name)
    if name.startswith("nn."):
        return f"reader_core.network{name.removeprefix('nn')}"
    return f"reader_core.{name}" if re.search("[_.A-Z]", name) else ""


def may_hold_a_link(node: nodes.Element | None) -> bool:
    return node is None or (
        not isinstance(node, NO_LINKS_INSIDE) and may_hold_a_link(node.parent)
    )


def link_names(app: Sphinx, doctree: nodes.document, page: str) -> None:
    entries = {
        name: (home, id)
        for name, _, _, home, id, _ in app.env.domains.python_domain.get_objects()
    }
    for code in list(doctree.findall(nodes.literal)):
        if (entry := entries.get(full_name(code.astext()))) and may_hold_a_link(code):
            code.replace_self(make_refnode(app.builder, page, *entry, code.deepcopy()))
    for heading in doctree.findall(nodes.paragraph):
        if "printed-from" in heading["classes"] and SOURCE_PAGE in app.env.found_docs:
            id = nodes.make_id(heading.astext().removeprefix("reader_core/"))
            heading[:] = [make_refnode(app.builder, page, SOURCE_PAGE, id, heading[0])]
