"""Tables of exercises: ``exercise-list`` for students, ``exercise-labels`` for teachers."""

import html
import json
from collections import Counter
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import make_refnode

from ..runnable.controls import button, raw
from .catalogue import catalogue
from .directives import KINDS, LEVELS

YOUR_WORK = (
    '<div class="your-work" data-catalogue="{catalogue}"><p data-role="total"></p>'
    '<progress data-role="meter" value="0" aria-label="Exercises solved"></progress>'
    + button("export", "Export")
    + button("import", "Import")
    + button("clear-work", "Clear")
    + button("undo-import", "Undo import", hidden=True)
    + '<input type="file" data-role="file" accept=".json,application/json" hidden>'
    '<p data-role="exported"></p><p data-role="unreached" role="alert"></p>'
    '<p data-role="message" role="status"></p><div data-role="replies"></div>'
    '<div data-role="displaced"></div><div data-role="orphans"></div></div>'
)


class exercise_list(nodes.General, nodes.Element):
    """Stands in for the tables until every chapter has been read."""


class ExerciseList(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [exercise_list(directive=self.name)]


def row(cells: list[Any], **attributes: Any) -> nodes.row:
    contents = [
        cell if isinstance(cell, nodes.Node) else nodes.Text(str(cell)) for cell in cells
    ]
    entries = [nodes.entry("", nodes.paragraph("", "", content)) for content in contents]
    return nodes.row("", *entries, **attributes)


def table(head: list[str], rows: list[nodes.row], css: str) -> nodes.table:
    columns = [nodes.colspec(colwidth=1) for _ in head]
    parts = nodes.thead("", row(list(head))), nodes.tbody("", *rows)
    return nodes.table("", nodes.tgroup("", *columns, *parts, cols=len(head)), classes=[css])


def label_table(app: Sphinx, docname: str, numbered: list[tuple[Any, str]]) -> nodes.table:
    env: Any = app.env
    rows = []
    for number, label in numbered:
        page = env.sphinx_exercise_registry[label]["docname"]
        noted = env.metadata[page]["book_bank"][label]
        link = make_refnode(app.builder, docname, page, label, nodes.Text(label))
        facts = [noted["kind"], env.sphinx_exercise_registry[label]["level"]]
        facts += ["other numbers"] * bool(noted["recipe"])
        kind = f"{noted['title']} ({', '.join(facts)})"
        rows.append(row([".".join(map(str, number)), link, kind]))
    return table(["no.", "label", "exercise"], rows, "exercise-labels")


def build_tables(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    env: Any = app.env
    head = ["no.", "exercise", "kind", "level", "progress"]
    for placeholder in list(doctree.findall(exercise_list)):
        registry = env.sphinx_exercise_registry
        numbered = sorted(
            (env.toc_fignumbers[entry["docname"]]["exercise"][label], label)
            for label, entry in registry.items()
            if entry["type"] == "exercise"
        )
        if placeholder["directive"] == "exercise-labels":
            placeholder.replace_self(label_table(app, docname, numbered))
            continue
        chapters: dict[tuple[int, str], list[nodes.row]] = {}
        for number, label in numbered:
            entry = registry[label]
            title = nodes.Text(entry["title"])
            link = make_refnode(app.builder, docname, entry["docname"], label, title)
            cells = [".".join(map(str, number)), link, entry["kind"], entry["level"]]
            names = html.escape(" ".join(entry["parts"]))
            cells.append(raw(f'<span data-parts="{names}"></span>'))
            rows = chapters.setdefault((number[0], entry["docname"]), [])
            rows.append(row(cells, ids=[f"listed-{label}"]))

        count = Counter(
            (registry[label]["kind"], registry[label]["level"]) for _, label in numbered
        )
        totals = [[kind, *(count[kind, level] for level in LEVELS)] for kind in KINDS]
        places = json.dumps(list(catalogue(app, docname)), ensure_ascii=False)
        parts: list[nodes.Node] = [
            raw(YOUR_WORK.format(catalogue=html.escape(places))),
            nodes.paragraph("", f"There are {len(numbered)} in all."),
            table(["kind", *LEVELS], [row(cells) for cells in totals], "exercise-totals"),
        ]
        for (chapter, page), rows in chapters.items():
            parts.append(nodes.rubric("", f"{chapter}. {env.titles[page].astext()}"))
            parts.append(table(head, rows, "exercise-table"))
        placeholder.replace_self(parts)
