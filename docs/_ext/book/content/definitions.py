"""The ``define`` role, and the link from each entry of the glossary to its passage."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import ReferenceRole

GLOSSARY = "reference/glossary"


def label_of(term: str) -> str:
    return nodes.make_id(f"defined {term}".replace("’", "'"))  # the glossary's is curled


class DefineRole(ReferenceRole):
    """Its text is the term, or ``the words shown <the term>``."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        words = nodes.strong("", self.title, ids=[label_of(self.target)], classes=["defined"])
        words["term"] = self.target
        return [words], []


def link_definitions(app: Sphinx, doctree: nodes.document) -> None:
    page = app.env.docname
    for words in doctree.findall(nodes.strong):
        if "defined" in words["classes"]:
            titles = [each[0].astext() for each in sections_around(words)]
            (label,) = words["ids"]
            app.env.domains.standard_domain.note_hyperlink_target(
                label, page, label, " › ".join(titles)
            )
    if page != GLOSSARY:
        return
    for glossary in doctree.findall(addnodes.glossary):
        for entry in glossary.findall(nodes.definition_list_item):
            # Sphinx warns if no passage defines the term.
            link = addnodes.pending_xref(
                "",
                nodes.inline(),
                refdoc=page,
                refdomain="std",
                reftype="ref",
                reftarget=label_of(entry[0].astext()),
                refexplicit=False,
                refwarn=True,
            )
            meaning_of(entry).parent.append(
                nodes.paragraph("", "", link, classes=["defined-in"])
            )


def sections_around(node: nodes.Element) -> list[nodes.section]:
    """The sections that hold a node, or are it, from the outermost."""
    above = sections_around(node.parent) if node.parent else []
    return [*above, node] if isinstance(node, nodes.section) else above


def meaning_of(entry: nodes.Element) -> nodes.paragraph:
    """The words of an entry of the glossary."""
    return next(entry.findall(nodes.paragraph))
