"""Exercises: sphinx-exercise's, with a kind and a level, folded hints and checked solutions."""

import doctest
import html
import json
from collections.abc import Iterator
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec
from sphinx.writers.html5 import HTML5Translator
from sphinx_exercise.directive import ExerciseDirective
from sphinx_exercise.nodes import exercise_enumerable_node, solution_node

from ..runnable.controls import button, code_controls

logger = logging.getLogger(__name__)

KINDS = ("calculation", "proof", "experiment", "code", "find the bug")
LEVELS = ("warm-up", "standard", "hard")
# The tag of a build of a teacher's own exercises, of which less is asked than of the book's.
OWN = "own_exercises"


class starter(nodes.General, nodes.Element):
    """The code to begin with. ``examples`` holds its check, as JSON, less ``slips``."""


class Exercise(ExerciseDirective):  # type: ignore[misc]
    required_arguments, optional_arguments = 1, 0
    defaults: ClassVar[dict[str, str]] = {}
    option_spec: ClassVar[OptionSpec] = {
        "label": directives.unchanged_required,
        "kind": lambda text: directives.choice(text, KINDS),
        "level": lambda text: directives.choice(text, LEVELS),
        "explain": directives.flag,
        "needs": str.split,
    }

    def run(self) -> list[nodes.Node]:
        self.options: dict[str, str] = self.defaults | self.options
        if missing := {"label", "kind", "level"} - self.options.keys():
            raise self.error(f"an exercise needs :{min(missing)}:")
        facts = {"kind": self.options["kind"], "level": self.options["level"]}
        made: list[nodes.Node] = super().run()
        for node in made:
            assert isinstance(node, exercise_enumerable_node)
            self.set_source_info(node)
            node.attributes.update(facts, explain="explain" in self.options)
            node["needs"] = self.options.get("needs", [])
            node.insert(
                1, nodes.paragraph("", " · ".join(facts.values()), classes=["badge-line"])
            )
            self.env.sphinx_exercise_registry[node["label"]].update(
                facts, title=self.arguments[0]
            )
        return made


class Starter(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        code = "\n".join(self.content)
        return [starter("", nodes.literal_block(code, code, language="python"))]


def solutions_in(doctree: nodes.Node) -> dict[str, nodes.Element]:
    return {node["target_label"]: node for node in doctree.findall(solution_node)}


def insert_before(exercise: nodes.Element, kinds: Any, addition: nodes.Node) -> None:
    """Before its first child of those kinds or, if it has none, at its end."""
    place = exercise.first_child_matching_class(kinds)
    exercise.insert(len(exercise) if place is None else place, addition)


def with_solutions(doctree: nodes.Node) -> Iterator[tuple[nodes.Element, nodes.Element]]:
    """Pair each exercise that has a solution with it."""
    solutions = solutions_in(doctree)
    for exercise in doctree.findall(exercise_enumerable_node):
        if exercise["label"] in solutions:
            yield exercise, solutions[exercise["label"]]


def tested_blocks(solution: nodes.Element) -> list[nodes.Element]:
    return [node for node in solution.findall(nodes.Element) if "testnodetype" in node]


def tested_code(solution: nodes.Element, directive: str) -> str:
    """Join a solution's ``testcode`` blocks (the model answer) or its ``doctest`` blocks."""
    blocks = tested_blocks(solution)
    return "\n\n".join(
        block.get("test", block.astext())
        for block in blocks
        if block["testnodetype"] == directive
    )


def check_exercises(app: Sphinx, doctree: nodes.document) -> None:
    solved = solutions_in(doctree)
    for exercise in doctree.findall(exercise_enumerable_node):
        label = exercise["label"]
        solution = solved.get(label, solution_node())
        examples = tested_code(solution, "doctest")
        is_checked = any(each.want for each in doctest.DocTestParser().get_examples(examples))
        if OWN not in app.tags and not is_checked:
            logger.warning("exercise %s has no checked solution", label, location=exercise)
        if OWN not in app.tags and not exercise.next_node(nodes.hint):
            logger.warning("exercise %s has no hint", label, location=exercise)
        for block in tested_blocks(solution):
            block["groups"] = [label]  # each solution is tested in a namespace of its own
        for part in (exercise, solution):
            # sphinx-exercise wraps every body in a section, all with the same id.
            for section in list(part.findall(nodes.section)):
                section.parent.replace(section, section.children)


def visit_starter(self: HTML5Translator, node: starter) -> None:
    examples, slips = html.escape(node["examples"]), html.escape(json.dumps(node["slips"]))
    self.body.append(f'<div class="starter" data-examples="{examples}" data-slips="{slips}">')


def depart_starter(self: HTML5Translator, node: starter) -> None:
    buttons = button("check", "Check", main=True), button("edit", "Edit")
    self.body.append(code_controls(node["work"], *buttons, button("try", "Run", hidden=True)))
    self.body.append("</div>\n")
