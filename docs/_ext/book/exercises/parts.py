"""Name the parts of each exercise, all of which must be right for it to be solved."""

import html
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx_exercise.nodes import exercise_enumerable_node

from ..runnable.controls import button, code_controls, raw
from .answers import question
from .directives import insert_before, starter

logger = logging.getLogger(__name__)

PROMPT = "Room for your experiment. np, rc, nn, train and test are defined."


def name_parts(app: Sphinx, doctree: nodes.document) -> None:
    env: Any = app.env
    for exercise in doctree.findall(exercise_enumerable_node):
        label, parts = exercise["label"], []
        for node in exercise.findall(lambda node: isinstance(node, question | starter)):
            is_code = isinstance(node, starter)
            node["work"] = f"code/{label}" if is_code else f"answer/{label}/{node['variable']}"
            if node["work"] in parts:
                logger.warning("two parts would be kept as %s", node["work"], location=exercise)
            parts.append(node["work"])
        if not parts:
            exercise["tick"] = f"done/{label}"
        if exercise["kind"] == "experiment" and not exercise.next_node(starter):
            exercise["scratch"] = f"code/{label}"
        env.sphinx_exercise_registry[label]["parts"] = parts or [exercise["tick"]]


def add_editors(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """An experiment gets an editor, between its task and its questions. Nothing checks it."""
    for exercise in doctree.findall(exercise_enumerable_node):
        if "scratch" in exercise:
            buttons = button("edit", "Edit"), button("try", "Run", main=True, hidden=True)
            editor = raw(
                '<div class="scratch"><div class="highlight-python">'
                f'<pre data-prompt="{PROMPT}"></pre></div>'
                f"{code_controls(exercise['scratch'], *buttons)}</div>"
            )
            insert_before(exercise, (question, nodes.hint), editor)


def add_ticks(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """The page cannot check a proof, so the student says when it is done."""
    for exercise in doctree.findall(exercise_enumerable_node):
        if "tick" in exercise:
            tick = raw(
                '<label class="own-tick"><input type="checkbox" data-role="done"'
                f' data-work="{html.escape(exercise["tick"])}">I have solved this</label>'
            )
            insert_before(exercise, nodes.hint, tick)
