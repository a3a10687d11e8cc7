"""Share the reading and writing of the pages evenly between the cores."""

from collections.abc import Sequence


def chunks(pages: Sequence[str], cores: int) -> list[list[str]]:
    """Each chapter is a task of its own, for whichever core is free next.

    Sphinx would cut the pages into runs of ten or so, and give most chapters to one core.
    """
    chapters = [[page] for page in pages if page.startswith("chapters/")]
    others = [page for page in pages if [page] not in chapters]
    return [others, *chapters] if others else chapters
