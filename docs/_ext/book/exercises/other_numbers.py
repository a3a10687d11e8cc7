"""The ``numbers`` directive, ``\var{name}`` in a statement, and "Try other numbers".

Each piece of a statement that shows a drawn number has the class ``drawn``.
``_web/answers/practice.ts`` puts another variant's pieces in their places, in order.
"""

import dataclasses
import html
import re
from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx_exercise.nodes import exercise_enumerable_node

from ..assets.data_scripts import data_script
from ..content import maths
from ..content.value_role import typeset
from ..runnable.controls import button, raw
from .answers import question
from .directives import OWN, insert_before, solutions_in, tested_code
from .variants import VAR, Recipe, Slot, Variant

logger = logging.getLogger(__name__)

NUMBERS = "_static/numbers"


class numbers(nodes.General, nodes.Element):
    """Holds the script that draws them, until it has joined the exercise."""


class Numbers(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        return [numbers(script="\n".join(self.content))]


def drawn_pieces(exercise: nodes.Element) -> Iterator[nodes.Element]:
    """Each formula that has a number in it, and a new element around each one in the prose."""
    for text in list(exercise.findall(nodes.Text)):
        parent = text.parent
        if not VAR.search(text) or isinstance(parent, nodes.comment):
            continue
        if isinstance(parent, nodes.math | nodes.math_block):
            parent["is_drawn"] = True
            yield parent
            continue
        if isinstance(parent, nodes.literal | nodes.literal_block | nodes.title):
            raise ValueError(r"\var may stand in prose and maths, but not in code or a title")
        pieces = [
            nodes.inline("", piece, classes=["drawn"])
            if VAR.match(piece)
            else nodes.Text(piece)
            for piece in re.split(r"(\\var\{[^{}]*\})", text)
        ]
        place = next(place for place, child in enumerate(parent) if child is text)
        parent[place : place + 1] = pieces
        yield from (piece for piece in pieces if isinstance(piece, nodes.inline))


def slot_of(piece: nodes.Element) -> Slot:
    is_prose = isinstance(piece, nodes.inline)
    return {"text": piece.astext()} | ({} if is_prose else {"maths": maths.settings_of(piece)})


def explained(error: Exception) -> str:
    return str(error) if type(error) is ValueError else f"{type(error).__name__}: {error}"


def give_up(exercise: nodes.Element, reason: str) -> None:
    logger.warning("no other numbers for %s: %s", exercise["label"], reason, location=exercise)
    for formula in [*exercise.findall(nodes.math), *exercise.findall(nodes.math_block)]:
        formula[:] = [nodes.Text(VAR.sub("0", formula.astext()))]  # or KaTeX would complain too


def draw_numbers(app: Sphinx, doctree: nodes.document) -> None:
    practice: dict[str, Any] = {}
    app.env.metadata[app.env.docname]["book_practice"] = practice
    solutions = solutions_in(doctree)
    for exercise in doctree.findall(exercise_enumerable_node):
        solution = solutions.get(exercise["label"], nodes.Element())
        if (script := solution.next_node(numbers)) is None:
            if VAR.search(exercise.astext()):
                give_up(exercise, r"\var needs a {numbers} block in the solution")
            continue
        try:
            pieces = list(drawn_pieces(exercise))
            recipe = Recipe(
                tested_code(solution, "testcode"),
                tested_code(solution, "doctest"),
                script["script"],
                [node["asked"] for node in exercise.findall(question)],
                list(map(slot_of, pieces)),
            )
            recipe.refuse_gaps()
            is_own = OWN in app.tags  # which has no page to practise on
            first, *others = (
                [recipe.first()] if is_own else recipe.in_the_book(exercise["label"])
            )
        except Exception as error:
            give_up(exercise, explained(error))
            continue
        for piece, text in zip(pieces, first.texts, strict=True):
            piece[:] = [nodes.Text(text)]
        exercise["recipe"] = dataclasses.asdict(recipe)
        practice[exercise["label"]] = recipe.slots, others
    for script in list(doctree.findall(numbers)):
        script.parent.remove(script)


def markup_of(variants: list[tuple[list[Slot], Variant]]) -> list[list[str]]:
    """The HTML of each variant's pieces. Node is slow to start, so it is asked only once."""
    pieces = [list(zip(slots, variant.texts, strict=True)) for slots, variant in variants]
    formulas = [
        {"tex": text, **slot["maths"]}
        for each in pieces
        for slot, text in each
        if "maths" in slot
    ]
    results = iter(maths.typeset_all(formulas))

    def markup(slot: Slot, text: str) -> str:
        if "maths" not in slot:
            return f'<span class="drawn">{html.escape(text)}</span>'
        if "error" in (result := next(results)):
            raise ValueError(f"bad TeX with other numbers: {result['error']}")
        wrap = maths.block_markup if slot["maths"]["displayMode"] else maths.inline_markup
        return wrap(result, is_drawn=True)

    return [[markup(*piece) for piece in each] for each in pieces]


def write_practice(app: Sphinx, exception: Exception | None) -> None:
    if exception:
        return
    pages = (app.env.metadata[page].get("book_practice", {}) for page in app.env.found_docs)
    practice = {label: each for page in pages for label, each in page.items()}
    everything = [(slots, other) for slots, others in practice.values() for other in others]
    markups = iter(markup_of(everything))
    for label, (_, others) in practice.items():
        data = [
            {
                "pieces": next(markups),
                "keys": each.keys,
                "answers": [*map(typeset, each.answers)],
            }
            for each in others
        ]
        (app.outdir / NUMBERS).mkdir(exist_ok=True)
        (app.outdir / NUMBERS / f"{label}.js").write_bytes(data_script(data))


def add_buttons(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for exercise in doctree.findall(exercise_enumerable_node):
        if "recipe" in exercise:
            path = f"{NUMBERS}/{exercise['label']}.js?v={app.config.html_context['edition']}"
            controls = raw(
                f'<div class="other-numbers" data-numbers="{html.escape(path)}">'
                + button("other-numbers", "Try other numbers")
                + button("first-numbers", "Back to the first", hidden=True)
                + '<span data-role="practice" role="status"></span></div>'
            )
            insert_before(exercise, nodes.hint, controls)
