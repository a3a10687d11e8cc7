"""What the prose asks of the chapter's kernel: a ``value`` to show, or a ``claim`` to hold."""

import ast
import re

from docutils import nodes
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective, SphinxRole

# The homework commands need only ``typeset``, and these take half a second.
lazy from myst_nb.core.variables import RetrievalError
lazy from myst_nb.ext.eval import retrieve_eval_data

logger = logging.getLogger(__name__)

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def computed_text(document: nodes.document, location: str, expression: str) -> str:
    """Evaluate a string expression after the cells so far. On failure, warn and return ""."""
    try:
        *printed, result = retrieve_eval_data(document, expression)
        if printed:
            raise RetrievalError("it printed something, or raised a warning")
    except RetrievalError as error:
        logger.warning("cannot compute this: %s", error, location=location)
        return ""
    return str(ast.literal_eval(result.data["text/plain"]))


def typeset(number: str) -> str:
    def power(match: re.Match[str]) -> str:
        return "\xa0×\xa010" + str(int(match[1])).translate(SUPERSCRIPTS)

    return re.sub(r"-(?=\d)", "−", re.sub(r"(?<=\d)e([+-]\d+)", power, number))


class ValueRole(SphinxRole):
    """Its text is one f-string field without the braces, such as ``loss:.3f``."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        field = " ".join(self.text.split())
        text = computed_text(self.inliner.document, self.get_location(), f'f"""{{{field}}}"""')
        return [nodes.Text(typeset(text))], []


class Claim(SphinxDirective):
    """Code that only the build runs. MyST-NB would skip a hidden cell that no other follows."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        expression = f"exec({'\n'.join(self.content)!r}, globals()) or ''"
        computed_text(self.state.document, self.get_location(), expression)
        return []
