"""What homework needs of each exercise, besides its page. It is kept outside the site."""

import doctest
import json
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx_exercise.nodes import exercise_enumerable_node

from .answers import question
from .directives import solutions_in, starter, tested_blocks

BANK = "bank.json"
CITED_AS = {"displaymath": "({})", "figure": "Figure {}", "exercise": "Exercise {}"}


def shown_examples(solution: nodes.Element) -> list[tuple[str, str]]:
    return [
        (example.source, example.want)
        for block in tested_blocks(solution)
        if block["testnodetype"] == "doctest" and not isinstance(block, nodes.comment)
        for example in doctest.DocTestParser().get_examples(block.astext())
    ]


def note_exercises(app: Sphinx, doctree: nodes.document) -> None:
    env: Any = app.env
    solutions = solutions_in(doctree)
    noted = env.metadata[env.docname]["book_bank"] = {}
    for exercise in doctree.findall(exercise_enumerable_node):
        label, questions = exercise["label"], list(exercise.findall(question))
        noted[label] = {
            "page": env.docname,
            "title": env.sphinx_exercise_registry[label]["title"],
            "kind": exercise["kind"],
            "explain": exercise["explain"],
            "solution": solutions[label]["ids"][0] if label in solutions else None,
            "needs": exercise["needs"],
            "questions": [node["asked"] for node in questions],
            "keys": [node.get("key") for node in questions],
            "recipe": exercise.get("recipe"),
        }
        if code := exercise.next_node(starter):
            noted[label]["code"] = {
                "starter": code.astext(),
                "check": json.loads(code["examples"]) | {"slips": code["slips"]},
                # Beside answer boxes, the solution's examples are the working of their keys.
                "examples": [] if questions else shown_examples(solutions[label]),
            }


def write_bank(app: Sphinx, exception: Exception | None) -> None:
    if exception:
        return
    env: Any = app.env
    pages = [env.metadata[page].get("book_bank", {}) for page in sorted(env.found_docs)]
    citations = {
        id: {"page": page, "words": CITED_AS[kind].format(".".join(map(str, number)))}
        for page, kinds in env.toc_fignumbers.items()
        for kind in kinds.keys() & CITED_AS.keys()
        for id, number in kinds[kind].items()
    }
    exercises = {label: each for page in pages for label, each in page.items()}
    bank = json.dumps({"exercises": exercises, "citations": citations})
    (app.doctreedir / BANK).write_text(bank)
