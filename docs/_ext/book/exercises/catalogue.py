"""Describe every place for a student's work, so that the exercise list can judge what is saved.

``Place`` in ``_web/work/catalogue.ts`` is the other end.
"""

from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx_exercise.nodes import exercise_enumerable_node

from .answers import question
from .directives import starter

type Place = dict[str, Any]


def places_in(exercise: nodes.Element) -> Iterator[Place]:
    questions = list(exercise.findall(question))
    for number, node in enumerate(questions, 1):
        what = f"answer {number}" if len(questions) > 1 else "answer"
        # Only a choice has more than a prompt. These have their numbers filled in.
        shown = zip(node["pairs"], node.children[1:], strict=False)
        options = {key: words.astext() for (key, _), words in shown}
        yield {"name": node["work"], "what": what, "key": node.get("key"), "options": options}
    for code in exercise.findall(starter):
        facts = {"examples": code.get("examples"), "original": code.astext()}
        yield {"name": code["work"], "what": "code", **facts}
    for attribute, what in ("scratch", "code"), ("tick", "tick"):
        if attribute in exercise:
            yield {"name": exercise[attribute], "what": what}


def note_work(app: Sphinx, doctree: nodes.document) -> None:
    places = [
        {**place, "label": exercise["label"]}
        for exercise in doctree.findall(exercise_enumerable_node)
        for place in places_in(exercise)
    ]
    for cell in doctree.findall(nodes.container):
        if "work" in cell:
            what = f"cell “{cell['work'].rpartition('/')[2]}”"
            places.append({"name": cell["work"], "what": what, "original": cell[-1].astext()})
        places += cell.get("places", [])
    app.env.metadata[app.env.docname]["book_work"] = places


def catalogue(app: Sphinx, seen_from: str) -> Iterator[Place]:
    env: Any = app.env
    for page in sorted(env.found_docs):
        address = app.builder.get_relative_uri(seen_from, page)
        for noted in env.metadata[page].get("book_work", []):
            place = dict(noted)
            where = env.titles[page].astext()
            if label := place.pop("label", None):
                number = ".".join(map(str, env.toc_fignumbers[page]["exercise"][label]))
                where = f"{number} {env.sphinx_exercise_registry[label]['title']}"
            title = f"{where}: {place.pop('what')}"
            yield {**place, "title": title, "page": address}
