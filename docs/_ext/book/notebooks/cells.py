"""Turn a chapter's resolved doctree, and the outputs of its execution, into notebook cells."""

import base64
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from docutils import nodes
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import v4
from sphinx_exercise.nodes import exercise_enumerable_node, solution_node

from ..content.figures import picture
from ..exercises.answers import question
from ..exercises.directives import starter
from ..exercises.keys import precision
from ..names import bound_and_read
from .markdown import Markdown, escaped, fold

type Cell = Any
SCIKIT_LEARN = "scikit-learn<1.14"  # which is due to remove the setting C
FOLDED = {"jupyter": {"source_hidden": True}}

INSTALL = """\
# Run this cell first. It installs the book's package from the file beside this notebook.
from pathlib import Path

wheel = Path("{wheel}")
if not wheel.exists():
    raise FileNotFoundError(
        f"Put {{wheel}} in {{Path.cwd()}} and run this cell again. It is in the zip of all the "
        "notebooks, and behind the link 'Package' at the top of each chapter of the book."
    )
%pip install --quiet --force-reinstall --no-deps {{wheel}}
%pip install --quiet "numpy>=2.6" {packages}"""
HELPERS = """\
# These draw your arrays, and check your exercises, just as they do in the book's pages.
from book_runtime.notebook import check_answer, check_code
from book_runtime.notebook import show_curve, show_image, show_weights"""
HOW_TO_CHECK = "Wherever an exercise has a cell to fill in, run it and then the check below it."


def code_cell(source: str, tag: str, folded: bool = False) -> Cell:
    metadata = {"tags": [tag], **(FOLDED if folded else {})}
    return v4.new_code_cell(source, metadata=metadata)


def sealed(secret: Any) -> str:
    """Keep a key or a solution from the eye."""
    return base64.b64encode(json.dumps(secret).encode()).decode()


def check_cell(calls: list[str]) -> Cell:
    return code_cell("\n".join(["# Run this cell to check your work.", *calls]), "check", True)


@dataclass
class Chapter:
    markdown: Markdown
    executed: list[Any]  # the cells that MyST-NB ran
    number: tuple[int, ...]  # empty if the chapter has none
    wheel: str

    @cached_property
    def taken(self) -> set[str]:
        """The names that the chapter's own cells use."""
        codes = [cell.source for cell in self.executed if cell.cell_type == "code"]
        plain = map(TransformerManager().transform_cell, codes)
        return {name for code in plain for name in bound_and_read(code)[0]}

    def own_name(self, name: str) -> str:
        """A notebook has one set of names, so an exercise must keep off the chapter's."""
        return f"my_{name}" if name in self.taken else name

    def answer_cells(self, questions: list[question]) -> list[Cell]:
        blanks, checks = [], []
        for node in questions:
            options = {"options": list(dict(node["pairs"]))} if node["form"] == "choice" else {}
            name = self.own_name(node["variable"])
            key = sealed(node.get("key", {}) | options)  # a missing key is already warned of
            blanks.append(f"{name} = ...")
            checks.append(f'check_answer("{name}", globals(), "{key}")')
        return [code_cell("\n".join(blanks), "starter"), check_cell(checks)]

    def code_cells(self, node: starter) -> list[Cell]:
        code, check = node.astext(), json.loads(node["examples"]) | {"slips": node["slips"]}
        functions = {name: self.own_name(name) for name in check["names"]}
        for name, own in functions.items():
            if own != name:
                code = re.sub(rf"(?<![\w.]){name}\(", f"{own}(", code)
                code = f"# Keep the name {own}: the chapter has its own {name}.\n{code}"
        call = f'check_code({functions}, globals(), "{sealed(check)}")'
        return [code_cell(code, "starter"), check_cell([call])]

    def cells(self, doctree: nodes.document) -> list[Cell]:
        packages = "matplotlib" + f' "{SCIKIT_LEARN}"' * ("sklearn" in doctree.astext())
        cells = [code_cell(INSTALL.format(wheel=self.wheel, packages=packages), "install")]
        cells.append(code_cell(HELPERS, "helpers"))
        for part in filter(None, self.parts(doctree, depth=0)):
            if not isinstance(part, str):
                cells.append(part)
            elif cells[-1].cell_type == "markdown" and not part.startswith("#"):
                cells[-1].source += f"\n\n{part}"
            else:
                cells.append(v4.new_markdown_cell(part))
        for index, cell in enumerate(cells):
            cell.id = f"cell-{index}"  # not random, so that two builds can be compared
        return cells

    def parts(self, parent: nodes.Element, depth: int) -> Iterator[Cell | str]:
        """Yield code cells, and the paragraphs of Markdown between them."""
        for node in parent.children:
            match node:
                case nodes.section():
                    yield from self.parts(node, depth + 1)
                case nodes.title():
                    number = f"{self.number[0]}. " if depth == 1 and self.number else ""
                    yield f"{'#' * depth} {number}{self.markdown.words(node)}"
                case nodes.figure() if "book-figure" in node["classes"]:
                    yield from self.figure(node)
                case nodes.container() if "figure-code" in node["classes"]:
                    pass  # it went before its caption
                case nodes.container() if "cell_index" in node:
                    yield self.executed_cell(node)
                case exercise_enumerable_node():
                    yield from self.exercise(node)
                case solution_node():
                    yield fold("Solution", self.markdown.blocks(node.children[1:]))
                case _:
                    yield self.markdown.block(node)

    def executed_cell(self, node: nodes.Element) -> Cell:
        cell = self.executed[node["cell_index"]]
        # MyST-NB merges a cell's streams in place, so its saved notebook repeats some lines.
        printed = [
            v4.new_output("stream", text=block.astext())
            for block in node.findall(nodes.literal_block)
            if "stream" in block["classes"]
        ]
        return v4.new_code_cell(
            cell.source,
            outputs=[*printed, *(out for out in cell.outputs if out.output_type != "stream")],
            execution_count=cell.execution_count,
            metadata=FOLDED if "hide_mode" in node else {},
        )

    def figure(self, node: nodes.figure) -> Iterator[Cell | str]:
        (drawn,), (caption,) = node.findall(picture), node.findall(nodes.caption)
        cell = self.executed_cell(next(node.findall(nodes.container, siblings=True)))
        name = f"Figure {self.markdown.number(node)}"
        cell.source = f"# Draws {name}.\n{cell.source}"  # the line that shows while folded
        for output in cell.outputs:
            if "image/png" in output.get("data", {}):
                output.data["text/plain"] = drawn["alt"]
                output.metadata.setdefault("image/png", {})["alt"] = drawn["alt"]
        yield cell
        yield f"**{name}.** {self.markdown.words(caption)}"
        # Running the cell again replaces its output, alt text and all.
        yield fold("The figure in words", escaped(drawn["alt"]))

    def exercise(self, node: nodes.Element) -> Iterator[Cell | str]:
        if node.document and node is node.document.next_node(exercise_enumerable_node):
            yield HOW_TO_CHECK
        title = self.markdown.words(node.children[0])
        yield f"### Exercise {self.markdown.number(node)}{title}"
        yield f"*{node['kind']} · {node['level']}*"
        questions = list(node.findall(question))
        first_question_or_hint = [*questions, node.next_node(nodes.hint)][0]
        for child in node.children[2:]:
            if "scratch" in node and child is first_question_or_hint:
                yield code_cell("# Room for your experiment.\n", "experiment")
            if isinstance(child, starter):
                yield from self.code_cells(child)
            elif isinstance(child, question):
                yield self.prompt(child)
                if child is questions[-1]:
                    yield from self.answer_cells(questions)
            else:
                yield self.markdown.block(child)

    def prompt(self, node: question) -> str:
        prompt, *options = map(self.markdown.words, node.children)
        name = self.own_name(node["variable"])
        if node["form"] != "choice":
            return f"- `{name}`: {prompt} ({precision(node['asked'])})"
        keys = dict(node["pairs"])
        lines = [f'    - `"{key}"`: {words}' for key, words in zip(keys, options, strict=True)]
        how = " (give a list of all that apply)" * ("several" in node["asked"])
        return "\n".join([f"- `{name}`: {prompt}{how}", *lines])
