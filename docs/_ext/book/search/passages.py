"""Cut each page into the passages that a search can land on.

``Passage`` in ``_web/search/finder.ts`` is the other end.
"""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx_exercise.nodes import exercise_enumerable_node, solution_node

from ..content.definitions import meaning_of, sections_around
from .other_names import with_other_names

PASSAGES = "_static/passages.js"
OWN_PASSAGE = (nodes.section, exercise_enumerable_node, addnodes.desc, addnodes.glossary)
# An excerpt must not give an exercise away, and code and formulas make poor ones.
SPOILERS = (solution_node, nodes.hint)
LEFT_OUT = (*SPOILERS, nodes.literal_block, nodes.doctest_block, nodes.math_block)
UNSEEN = (nodes.raw, nodes.Invisible, nodes.title)

type Passage = dict[str, Any]
_collected: dict[str, list[Passage]] = {}


def words_of(parent: nodes.Node) -> str:
    def words(node: nodes.Node) -> str:
        if isinstance(node, nodes.Text):
            return node.astext()
        if isinstance(node, nodes.math):
            symbols = node["katex"]["html"].partition("<annotation")[0]
            return html.unescape(re.sub("<[^>]*>|[\u2061-\u2064]", "", symbols))
        if node is not parent and isinstance(node, OWN_PASSAGE + LEFT_OUT + UNSEEN):
            return ""
        text = "".join(map(words, node.children))
        return (
            text
            if isinstance(node, nodes.Inline) and isinstance(node.parent, nodes.TextElement)
            else f"{text} "
        )

    return " ".join(words(parent).split())


def code_in(parent: nodes.Element) -> Iterator[str]:
    """The code that a section shows. A cell with no name only draws a figure, or checks."""
    for node in parent.children:
        if not isinstance(node, nodes.Element) or isinstance(node, (*OWN_PASSAGE, *SPOILERS)):
            continue
        part = node.get("nb_element")
        if isinstance(node, nodes.literal_block):
            yield node.astext()
        elif part != "cell_code_output" and (
            part != "cell_code" or "name" in node["cell_metadata"]
        ):
            yield from code_in(node)


def passages_in(app: Sphinx, doctree: nodes.document, page: str) -> Iterator[Passage]:
    env: Any = app.env
    number = "".join(f"{n}. " for n in env.toc_secnumbers.get(page, {}).get("", ()))

    def passage(
        kind: str, node: nodes.Element, title: str, text: str, names: list[str]
    ) -> Passage:
        titles = [words_of(each[0]) for each in sections_around(node.parent)]
        return {
            "kind": kind,
            "title": title if titles else number + title,
            "where": number + " › ".join(titles) if titles else app.config.project,
            "address": f"{app.builder.get_target_uri(page)}#{node['ids'][0]}",
            "names": names,
            "text": text,
        }

    for node in doctree.findall(nodes.Element):
        match node:
            case nodes.section():
                title, kind = (
                    words_of(node[0]),
                    "section" if page.startswith("chapters/") else "manual",
                )
                # A term that is met only in passing is set in italics.
                italic = [
                    each
                    for each in node.findall(nodes.emphasis)
                    if sections_around(each)[-1] is node
                ]
                names, code = [title, *map(words_of, italic)], "\n".join(code_in(node))
                yield passage(kind, node, title, words_of(node), names) | {"code": code}
            case nodes.strong() if "defined" in node["classes"]:
                term = node["term"]
                yield passage("definition", node, term, words_of(node.parent), [term])
            case nodes.term() if node["ids"]:
                term = words_of(node)
                yield passage("glossary", node, term, words_of(meaning_of(node.parent)), [term])
            case exercise_enumerable_node():
                name = env.sphinx_exercise_registry[node["label"]]["title"]
                called = ".".join(map(str, env.toc_fignumbers[page]["exercise"][node["label"]]))
                called = f"Exercise {called}"
                yield passage(
                    "exercise", node, f"{called}: {name}", words_of(node), [called, name]
                )
            case addnodes.desc_signature() if node["ids"]:
                full = node["ids"][0]
                short = full.replace("reader_core.network", "nn").replace("reader_core", "rc")
                names = [full, short, short.removeprefix("rc."), node["fullname"]]
                yield passage("function", node, short, words_of(node.parent[-1]), names)


def turn_off_sphinx_search(app: Sphinx) -> None:
    vars(app.builder)["search"] = False


def collect(app: Sphinx, doctree: nodes.document, page: str) -> None:
    _collected[page] = list(passages_in(app, doctree, page))


def write_passages(app: Sphinx, exception: Exception | None) -> None:
    """As a script, because a page opened from disk may not fetch."""
    if exception:
        return
    passages = [each for page in sorted(app.env.found_docs) for each in _collected[page]]
    passages = with_other_names(passages)
    script = f"const PASSAGES = {json.dumps(passages, ensure_ascii=False)};"
    (app.outdir / PASSAGES).write_text(script)
