"""Run a cell as though the chapter had just been run, from the top, down to that cell.

What each sequence of cells left behind is remembered, and a run starts from a copy of it.
So a cell gives the same result however often it is run, and whatever has been run since.
"""

from contextlib import suppress
from typing import Any, NamedTuple

from .screen import screen
from .snapshot import Snapshot, random_state
from .source import execute, remember

MOST_REMEMBERED = 24


class Cell(NamedTuple):
    name: str
    code: str

    @property
    def file(self) -> str:
        return f"<cell {self.name}>"


class Chapter:
    def __init__(self, names: dict[str, Any]) -> None:
        """``names`` are those that the first cell finds already defined."""
        self.start = Snapshot(names, random_state())
        # Always the same dictionary, since the functions of earlier cells look names up in it.
        self.namespace: dict[str, Any] = {}
        self.after: dict[tuple[Cell, ...], Snapshot] = {}

    def run(self, cells: list[Cell]) -> None:
        """Run the last of the cells, after all the others."""
        earlier = tuple(cells[:-1])
        for cell in earlier:
            remember(cell.code, cell.file)
        done = max(n for n in range(len(cells)) if not n or earlier[:n] in self.after)
        self.unused_random = self.after.get(earlier[:done], self.start).restore(self.namespace)
        for n, cell in enumerate(earlier[done:], done + 1):
            screen.status(f"Running the earlier cell “{cell.name}”…")
            try:
                with screen.muted():
                    self.advance(earlier[:n])
            except BaseException:
                words = f"The earlier cell “{cell.name}” failed, so this one did not run."
                screen.report("notice", text=f"{words} Mend or reset that one.", cell=cell.name)
                raise
        screen.status("Running…")
        self.advance(tuple(cells))

    def advance(self, chain: tuple[Cell, ...]) -> None:
        """Run the last cell of a chain, and remember the result in place of any older one."""
        kept = [item for item in self.after.items() if item[0][: len(chain)] != chain]
        self.after = dict(kept[-MOST_REMEMBERED:])
        execute(chain[-1].code, chain[-1].file, self.namespace)
        # What cannot be copied, such as a generator, is made afresh when next it is needed.
        with suppress(Exception):
            self.after[chain] = Snapshot(self.namespace, self.unused_random)
