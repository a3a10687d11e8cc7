"""Refuse a label that stands on two pages, which a parallel build would not notice.

Labels key students' work, the figures' data and the addresses that teachers hand out.
"""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

logger = logging.getLogger(__name__)


def note_labels(app: Sphinx, doctree: nodes.document) -> None:
    page, domains = app.env.docname, app.env.domains
    known = [*domains.standard_domain.get_objects()]
    names = {name for name, _, kind, home, *_ in known if home == page and kind != "doc"}
    formulas = doctree.findall(nodes.math_block)
    names |= {f"equation {node['label']}" for node in formulas if node.get("label")}
    # Sphinx keeps, merges and discards a page's metadata along with the page.
    app.env.metadata[page]["book_labels"] = sorted(names)


def refuse_duplicates(app: Sphinx, env: BuildEnvironment) -> None:
    homes: dict[str, str] = {}
    for page in sorted(env.found_docs):
        for name in env.metadata[page].get("book_labels", []):
            if (home := homes.setdefault(name, page)) != page:
                logger.warning("duplicate label: %s is also in %s", name, home, location=page)
