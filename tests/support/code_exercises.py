"""The book's code exercises, read from the chapters' source."""

import re
from typing import NamedTuple

from tests.support.hosting import CHAPTERS, source_of

WITH_SOLUTION = re.compile(r"\{exercise\}.*?:label: (\S+).*?\{solution\} \1\n.*?\n::::\n", re.S)


class CodeExercise(NamedTuple):
    chapter: str
    starter: str
    solution: str
    examples: str


def blocks(text, directive):
    return re.findall(rf"```\{{{directive}\}}[^\n]*\n(.*?)\n```", text, re.S)


CODE_EXERCISES = {
    found[1]: CodeExercise(
        chapter,
        *("\n\n".join(blocks(found[0], kind)) for kind in ["starter", "testcode", "doctest"]),
    )
    for chapter in CHAPTERS
    for found in WITH_SOLUTION.finditer(source_of(chapter) + "\n")
    if blocks(found[0], "starter")
}
