"""The ``ready-sheet`` directive: a homework sheet to download, and the exercises on it."""

import tomllib
from pathlib import Path

from docutils import nodes
from sphinx.util.docutils import SphinxDirective


class ReadySheet(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        name = f"/sheets/{self.arguments[0]}.toml"
        file = Path(self.env.relfn2path(name)[1])
        self.env.note_dependency(file)
        labels = tomllib.loads(file.read_text())["exercises"]
        *others, last = (f"{{numref}}`{{number}} <{label}>`" for label in labels)
        link = f"{{download}}`{file.name} <{name}>`"
        return self.parse_text_to_nodes(
            f"**Sheet.** {link} sets exercises {', '.join(others)} and {last}."
        )
