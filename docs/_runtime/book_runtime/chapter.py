"""Run a cell as though the chapter had just been run, from the top, down to that cell.

What each sequence of cells left behind is remembered, and a run starts from a copy of it.
So a cell gives the same result however often it is run, and whatever has been run since.
"""

import copy
from contextlib import suppress
from types import ModuleType
from typing import Any, NamedTuple

import reader_core as rc

from .needs import Names, names_in, needed
from .pictures import fresh_namespace
from .screen import screen
from .source import execute, remember

MOST_REMEMBERED = 24


class Cell(NamedTuple):
    name: str
    code: str
    original: str

    @property
    def file(self) -> str:
        return f"<cell {self.name}>"

    def names(self) -> Names:
        try:
            return names_in(self.code)
        except SyntaxError:  # a half-finished edit should stop only the cells that need it
            return names_in(self.original)


def copied(namespace: dict[str, Any]) -> dict[str, Any]:
    # Modules cannot be copied, and a Dataset cannot be changed.
    shared = [each for each in namespace.values() if isinstance(each, ModuleType | rc.Dataset)]
    own = {name: value for name, value in namespace.items() if name != "__builtins__"}
    return copy.deepcopy(own, {id(each): each for each in shared})


class Chapter:
    def __init__(self) -> None:
        # Always the same dictionary, since the functions of earlier cells look names up in it.
        self.namespace: dict[str, Any] = {}
        self.states: dict[tuple[Cell, ...], dict[str, Any]] = {}

    def run(self, cells: list[Cell]) -> None:
        """Run the last of the cells, after those of the others that it needs."""
        earlier = tuple(cells[i] for i in needed([cell.names() for cell in cells]))
        for cell in earlier:
            remember(cell.code, cell.file)
        done = max(n for n in range(len(earlier) + 1) if not n or earlier[:n] in self.states)
        self.namespace.clear()
        self.namespace.update(
            copied(self.states[earlier[:done]]) if done else fresh_namespace()
        )
        for n in range(done, len(earlier)):
            screen.report("status", text=f"Running the earlier cell “{earlier[n].name}”…")
            try:
                with screen.muted():
                    self.advance(earlier[: n + 1])
            except BaseException:
                words = f"This cell needs the earlier cell “{earlier[n].name}”, which failed."
                screen.report("notice", text=f"{words} Mend or reset that one.")
                raise
        screen.report("status", text="Running…")
        self.advance((*earlier, cells[-1]))

    def advance(self, chain: tuple[Cell, ...]) -> None:
        """Run the last cell of a chain, and remember the result in place of any older one."""
        kept = [item for item in self.states.items() if item[0][: len(chain)] != chain]
        self.states = dict(kept[-MOST_REMEMBERED:])
        execute(chain[-1].code, chain[-1].file, self.namespace)
        # What cannot be copied, such as a generator, is made afresh when next it is needed.
        with suppress(Exception):
            self.states[chain] = copied(self.namespace)
