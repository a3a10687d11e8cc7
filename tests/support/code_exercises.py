"""The book's code exercises, read from the chapters' source."""

import dataclasses
import re
from typing import NamedTuple

from book.exercises.cases import check_of, verdict_on
from book_runtime.marker import Check
from tests.support.hosting import CHAPTERS, source_of

WITH_SOLUTION = re.compile(r"\{exercise\}.*?:label: (\S+).*?\{solution\} \1\n.*?\n::::\n", re.S)


class CodeExercise(NamedTuple):
    chapter: str
    starter: str
    solution: str
    examples: str
    check: Check


def blocks(text, directive):
    return re.findall(rf"```\{{{directive}\}}[^\n]*\n(.*?)\n```", text, re.S)


def parsed(chapter, text):
    kinds = ["starter", "testcode", "doctest", "cases"]
    starter, solution, examples, cases = ("\n\n".join(blocks(text, kind)) for kind in kinds)
    options = {name: words.split() for name, words in re.findall(r"(?m)^:(\w+):(.*)", cases)}
    script = re.sub(r"(?m)^:.*", "", cases).strip()
    check = check_of(starter, solution, examples, script, options)
    return CodeExercise(chapter, starter, solution, examples, check)


CODE_EXERCISES = {
    found[1]: parsed(chapter, found[0])
    for chapter in CHAPTERS
    for found in WITH_SOLUTION.finditer(source_of(chapter) + "\n")
    if blocks(found[0], "starter")
}


def verdict(label, code, **changes):
    return verdict_on(code, dataclasses.replace(CODE_EXERCISES[label].check, **changes))


def edited(label, old, new):
    """The model solution, with one piece replaced."""
    solution = CODE_EXERCISES[label].solution
    assert old in solution
    return solution.replace(old, new)
