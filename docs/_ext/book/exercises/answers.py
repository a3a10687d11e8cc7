"""The ``answer`` and ``choice`` directives: boxes whose keys come from the checked solution.

Each names a variable of the solution. Its first paragraph is the question. Each
line ``- left :: right`` after that is, for a number, an expression for a likely
slip and the hint that it earns; for a choice, a key and the words of that option.
A choice with ``:several:`` may have more than one right option.
"""

import html
import json
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec
from sphinx.writers.html5 import HTML5Translator

from book_runtime.prelude import given

from ..doctests import run_examples
from ..runnable.controls import button
from .directives import tested_code, with_solutions
from .keys import key_of, precision

logger = logging.getLogger(__name__)

TICK_ALL = "tick all that apply"


class question(nodes.General, nodes.Element):
    """A prompt, then any options. ``key`` holds what a reply is marked against."""


class Question(SphinxDirective):
    required_arguments = 1
    has_content = True
    option_spec: ClassVar[OptionSpec] = {
        "places": directives.positive_int,
        "figures": directives.positive_int,
        "several": directives.flag,
    }

    def run(self) -> list[nodes.Node]:
        prompt, *items = (
            " ".join(part.split()) for part in "\n".join(self.content).split("\n- ")
        )
        pairs = [item.split(" :: ") for item in items]
        if not prompt or any(len(pair) != 2 for pair in pairs):
            raise self.error("write a question, then lines of the form '- left :: right'")
        if "several" in self.options and self.name != "choice":
            raise self.error("only a {choice} can have :several:")
        asked: Any = {"variable": self.arguments[0], "form": self.name, "pairs": pairs}
        node = question(**asked, asked=asked | self.options)
        self.set_source_info(node)
        texts = [prompt, *(words for _, words in pairs if self.name == "choice")]
        for text in texts:
            node += nodes.inline("", "", *self.parse_inline(text, lineno=self.lineno)[0])
        return [node]


def compute_keys(app: Sphinx, doctree: nodes.document) -> None:
    for exercise, solution in with_solutions(doctree):
        questions = list(exercise.findall(question))
        if not questions:
            continue
        exec(tested_code(solution, "testcode"), namespace := given())
        for failure in run_examples(tested_code(solution, "doctest"), namespace):
            logger.warning("the solution fails: %s", failure, location=exercise)
        for node in questions:
            node["name"] = f"{exercise['label']}/{node['variable']}"
            try:
                key = node["key"] = key_of(node["asked"], namespace)
                slips = [slip["value"] for slip in key.get("slips", [])[: len(node["pairs"])]]
                if any(abs(slip - key["value"]) <= key["tolerance"] for slip in slips):
                    raise ValueError("a slip gives the right answer")
            except (KeyError, NameError, ValueError) as error:
                logger.warning("no key for %s: %r", node["name"], error, location=node)


def visit_question(self: HTML5Translator, node: question) -> None:
    if "key" not in node:  # already warned of
        raise nodes.SkipNode
    name, key = html.escape(node["name"]), html.escape(json.dumps(node["key"]))
    prompt, *options = node.children
    is_choice = node["form"] == "choice"
    box = "fieldset" if is_choice else "div"
    work = html.escape(node["work"])
    self.body.append(
        f'<{box} class="question" data-question="{name}" data-work="{work}" data-key="{key}">'
    )
    self.body.append("<legend>" if is_choice else f'<label for="{name}">')
    prompt.walkabout(self)
    if is_choice:
        is_several = "several" in node["asked"]
        self.body.append(f' <span class="precision">({TICK_ALL})</span>' * is_several)
        self.body.append("</legend>")
        kind = "checkbox" if is_several else "radio"
        for (value, _), words in zip(node["pairs"], options, strict=True):
            self.body.append(
                f'<label><input type="{kind}" data-role="answer" name="{name}"'
                f' value="{html.escape(value)}" autocomplete="off"> '
            )
            words.walkabout(self)
            self.body.append("</label>")
        self.body.append('<div class="reply">')
    else:
        self.body.append(
            f' <span class="precision">({precision(node["asked"])})</span></label>'
            f'<div class="reply"><input type="text" data-role="answer" id="{name}"'
            ' autocomplete="off" autocapitalize="off" spellcheck="false">'
        )
    self.body.append(button("check", "Check", main=True))
    self.body.append('<span class="feedback" data-role="feedback" role="status"></span>')
    self.body.append(f"</div></{box}>\n")
    raise nodes.SkipNode
