"""What else the book calls a term or a method, in its glossary and in its cells."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

type Passage = dict[str, Any]

SAID = re.compile(r"Also called ([^.]+)\.|([^.]+) for short\.")
MADE = re.compile(r"(?m)^(\w+) = (?:\w+\.)*([A-Z]\w+)\(")


def synonyms_in(meaning: str) -> Iterator[str]:
    for also, short in SAID.findall(meaning):
        for name in re.split(r",? or |, ", (also or short).strip()):
            yield re.sub(r"^(the|an?|its) ", "", name)


def variables_by_class(passages: list[Passage]) -> dict[str, list[str]]:
    """Each variable, such as ``model``, belongs to the class that it most often holds."""
    made = Counter(pair for each in passages for pair in MADE.findall(each.get("code", "")))
    held = dict(pair for pair, _ in reversed(made.most_common()))
    variables = defaultdict(list)
    for variable, kind in held.items():
        variables[kind].append(variable)
    return variables


def with_other_names(passages: list[Passage]) -> list[Passage]:
    meanings = {each["title"]: each["text"] for each in passages if each["kind"] == "glossary"}
    variables = variables_by_class(passages)

    def others(passage: Passage) -> list[str]:
        match passage["kind"], passage["title"].split("."):
            case "definition" | "glossary", _:
                return list(synonyms_in(meanings.get(passage["title"], "")))
            case "function", [*_, kind, method]:
                return [f"{variable}.{method}" for variable in variables.get(kind, [])]
        return []

    return [each | {"names": each["names"] + others(each)} for each in passages]
