"""Run doctest examples, outside Sphinx's own doctest builder."""

import doctest
import traceback
from dataclasses import dataclass
from typing import Any

FLAGS = doctest.DONT_ACCEPT_TRUE_FOR_1 | doctest.NORMALIZE_WHITESPACE


@dataclass(frozen=True)
class Failure:
    example: str
    expected: str
    actual: str


class _Collector(doctest.DocTestRunner):
    def __init__(self) -> None:
        super().__init__(verbose=False, optionflags=FLAGS)
        self.found: list[Failure] = []

    def report_failure(self, out: Any, test: Any, example: doctest.Example, got: str) -> None:
        self.found.append(Failure(example.source.strip(), example.want.strip(), got.strip()))

    def report_unexpected_exception(
        self, out: Any, test: Any, example: doctest.Example, exc_info: Any
    ) -> None:
        error = "".join(traceback.format_exception_only(exc_info[1]))
        self.report_failure(out, test, example, error)


def run_examples(examples: str, namespace: dict[str, Any]) -> list[Failure]:
    """Run doctest examples in namespace, which they change; return those that fail."""
    test = doctest.DocTestParser().get_doctest(examples, {}, "examples", None, 0)
    test.globs = namespace
    collector = _Collector()
    collector.run(test, clear_globs=False)
    return collector.found
