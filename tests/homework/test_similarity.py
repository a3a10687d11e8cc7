"""Copies are noted, and work that is alike by nature is not."""

import inspect
import re

from book.homework import similarity
from book.homework.similarity import alike
from tests.support.code_exercises import CODE_EXERCISES
from tests.support.hosting import source_of

LONG = inspect.getsource(similarity.alike)
OTHERS = [exercise.solution for exercise in CODE_EXERCISES.values()]


def pairs(what, texts, public=()):
    return [pair[:2] for pair in alike(what, texts, [*public])]


def test_a_copy_is_found_through_new_names_and_comments():
    copy = re.sub(r"(?<!\.)\b(holders|place|phrase)", r"my_\1", LONG).replace("\n", "  # so\n")
    assert pairs("code", [LONG, *OTHERS[:30], copy]) == [(0, 31)]


def test_short_public_or_common_code_is_not():
    short = "def f(s):\n    e = np.exp(s - np.max(s, axis=-1, keepdims=True))\n"
    short += "    return e / np.sum(e, axis=-1, keepdims=True)"
    assert pairs("code", [short, short]) == []
    assert pairs("code", [LONG, LONG], public=[LONG]) == []
    assert pairs("code", [LONG] * 5 + OTHERS[:30]) == []


def test_a_proof_with_a_few_words_changed_is_found():
    paragraphs = source_of("chapters/05-penalty").split("\n\n")
    texts = [x for x in paragraphs if len(x) > 280 and "```" not in x]
    assert len(texts) > 5
    copy = "Well, " + texts[0].upper().replace(" AND ", " and also ", 1)
    assert pairs("text", [*texts, copy, "By convexity.", "By convexity."]) == [(0, len(texts))]
