"""Find pairs of hand-ins that share much which the rest of the class lacks."""

import builtins
import keyword
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations

LONGEST = 20_000  # characters that are compared
FEWEST_HOLDERS, MOST_HOLDERS = 4, 20  # a phrase is common once a tenth of the class has it
LEAST_SHARE = 0.6
KEPT_NAMES = {*keyword.kwlist, *vars(builtins), "np", "rc", "nn"}
TOKEN = re.compile(r'(?s)#[^\n]*|""".*?"""|\.?\w+|\S')


@dataclass(frozen=True)
class Measure:
    length: int  # of a phrase, in tokens or words
    least_shared: int  # rare phrases. Short work has too few ever to be flagged


MEASURES = {"code": Measure(8, 60), "text": Measure(4, 25)}


def tokens_of(what: str, text: str) -> list[str]:
    """Other names, comments and spacing do not make code different."""
    if what == "text":
        return re.findall(r"\w+", text[:LONGEST].casefold())
    tokens = [x for x in TOKEN.findall(text[:LONGEST]) if not x.startswith(("#", '"""'))]
    return ["name" if x.isidentifier() and x not in KEPT_NAMES else x for x in tokens]


def phrases_of(what: str, text: str) -> set[str]:
    tokens, length = tokens_of(what, text), MEASURES[what].length
    return {" ".join(tokens[at : at + length]) for at in range(len(tokens) - length + 1)}


def alike(what: str, texts: list[str], public: list[str]) -> list[tuple[int, int, float]]:
    """Places in ``texts``, and the share of the shorter's rare phrases that the other has."""
    known = {phrase for text in public for phrase in phrases_of(what, text)}
    holders = defaultdict(list)
    for place, text in enumerate(texts):
        for phrase in phrases_of(what, text) - known:
            holders[phrase].append(place)
    most = max(FEWEST_HOLDERS, min(MOST_HOLDERS, len(texts) // 10))
    rare = [places for places in holders.values() if len(places) <= most]
    counts = Counter(place for places in rare for place in places)
    shared = Counter(pair for places in rare for pair in combinations(places, 2))
    pairs = [
        (a, b, count / min(counts[a], counts[b]))
        for (a, b), count in shared.items()
        if count >= MEASURES[what].least_shared
    ]
    return sorted(pair for pair in pairs if pair[2] >= LEAST_SHARE)
