"""The ``value`` role: a number in the prose, computed by the chapter's own kernel."""

import re

from docutils import nodes
from jupyter_client.manager import KernelManager
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole
from sphinx.util.typing import ExtensionMetadata

logger = logging.getLogger(__name__)

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def printed_by(document: nodes.document, location: str, code: str) -> str:
    """Return what code prints after the cells so far. If it fails, warn and return nothing."""
    if "nb_renderer" not in document:
        logger.warning("only a notebook can compute values", location=location)
        return ""
    outputs = document["nb_renderer"].renderer.nb_client.eval_variable(code)
    for output in outputs:
        if output.get("name") != "stdout":
            cause = output.get("evalue") or output.get("text")
            logger.warning("cannot compute this: %s", cause, location=location)
            return ""
    return "".join(output["text"] for output in outputs)


def typeset(number: str) -> str:
    def power(match: re.Match[str]) -> str:
        return "\xa0×\xa010" + str(int(match[1])).translate(SUPERSCRIPTS)

    return re.sub(r"-(?=\d)", "−", re.sub(r"(?<=\d)e([+-]\d+)", power, number))


class ValueRole(SphinxRole):
    """Its text is one f-string field without the braces, such as ``loss:.3f``."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        field = " ".join(self.text.split())
        code = f'print(f"""{{{field}}}""", end="")'
        text = printed_by(self.inliner.document, self.get_location(), code)
        return [nodes.Text(typeset(text))], []


def setup(app: Sphinx) -> ExtensionMetadata:
    # MyST-NB passes no settings on, and an unencrypted kernel prints a warning as it starts.
    KernelManager.transport_encryption.default_value = "auto"
    app.add_role("value", ValueRole())
    return {"parallel_read_safe": True}
