"""See that every ``>>>`` in the book, the package and the README is really run."""

import doctest
import re
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from ..doctests import run_examples
from ..paths import DOCS, PACKAGE

logger = logging.getLogger(__name__)

API_PAGE = "reference/api"
SKIP_FLAG = re.compile(r"doctest:.*\+SKIP")


def prompts(text: str) -> list[str]:
    return re.findall(r">>> ?\S.*", text)


def is_run(node: nodes.Element) -> bool:
    if not (node.get("testnodetype") == "doctest" or isinstance(node, nodes.doctest_block)):
        return False
    code = node.get("test", node.astext())
    skipped = "skipif" in node or doctest.SKIP in node.get("options", ())
    examples = doctest.DocTestParser().get_examples(code)
    return not skipped and not SKIP_FLAG.search(code) and len(examples) == len(prompts(code))


def is_quoted(app: Sphinx, node: nodes.Element) -> bool:
    """Whether this is a listing of a file whose examples run elsewhere."""
    file = Path(node.get("source", ""))
    is_tested = file.is_relative_to(PACKAGE) or file.is_relative_to(DOCS / "sheets")
    return is_tested or app.env.path2doc(file) in app.env.found_docs


def find_skipped(app: Sphinx, doctree: nodes.document) -> None:
    run: list[str] = []
    for text in doctree.findall(nodes.Text):
        node = text.parent
        if is_run(node):
            run += prompts(text)
        elif prompts(text) and not is_quoted(app, node):
            logger.warning("this example would be skipped: %s", prompts(text)[0], location=node)
    # Markdown reads a bare prompt as three nested quotations.
    for quote in doctree.findall(nodes.block_quote):
        if isinstance(quote.parent, nodes.block_quote) and not quote.next_node(
            nodes.block_quote
        ):
            logger.warning("this example would be skipped: %s", quote.astext(), location=quote)
    if app.env.docname == API_PAGE:
        for file in PACKAGE.rglob("*.py"):
            for line in sorted(set(prompts(file.read_text())) - set(run)):
                logger.warning("this example would be skipped: %s", line, location=f"{file}:")


def run_readme(app: Sphinx, exception: Exception | None) -> None:
    if exception:
        return
    readme = (app.srcdir.parent / "README.md").read_text()
    examples = re.sub(r"(?m)^```.*", "", readme)  # a closing fence is no expected output
    problems: list[object] = [*run_examples(examples, {})]
    parsed = doctest.DocTestParser().get_examples(examples)
    if SKIP_FLAG.search(examples) or len(parsed) != len(prompts(examples)):
        problems.append("an example would be skipped")
    for problem in problems:
        logger.warning("README.md: %s", problem)
        app.statuscode = 1
