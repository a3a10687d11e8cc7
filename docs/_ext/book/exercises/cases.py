"""The ``cases`` directive, and the check that it makes of a code exercise's solution."""

import ast
import dataclasses
import doctest
import io
import json
import re
from contextlib import redirect_stderr
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec

from book_runtime.marker import Check, Verdict, mark
from book_runtime.marker.chance import fixed_chance
from book_runtime.marker.slips import Slip
from book_runtime.prelude import given

from .directives import starter, tested_code, with_solutions

logger = logging.getLogger(__name__)

SLIP = re.compile(r"(?m)^- (.+?) =>(.*?) :: (.+)\n?")


class cases(nodes.General, nodes.Element):
    """Holds a script and its options, until they have joined the starter."""


class Cases(SphinxDirective):
    has_content = True
    option_spec: ClassVar[OptionSpec] = {
        "forbidden": str.split,
        "keeps": str.split,
        "draws": str.split,
        "alone": directives.flag,
    }

    def run(self) -> list[nodes.Node]:
        return [cases(script="\n".join(self.content), options=self.options)]


def check_of(
    starter: str, solution: str, examples: str, script: str, options: dict[str, Any]
) -> Check:
    """The further cases come first: they are small, so a failure there is easy to follow."""
    names = [each.name for each in ast.parse(starter).body if isinstance(each, ast.FunctionDef)]
    shown = "".join(each.source for each in doctest.DocTestParser().get_examples(examples))
    slips: list[Slip] = [
        (x, wrong.strip(), advice) for x, wrong, advice in SLIP.findall(script)
    ]
    script = SLIP.sub("", script).strip()
    scripts = [script] if "alone" in options else [script, shown]
    forbidden, keeps, draws = (options.get(x, []) for x in ("forbidden", "keeps", "draws"))
    return Check(names, solution, scripts, forbidden, keeps, draws, slips)


def as_sealed(check: Check) -> str:
    """A student's mark holds while this text does, so it has only what decides the verdict."""
    fields = dataclasses.asdict(check)
    del fields["slips"]
    return json.dumps({name: x for name, x in fields.items() if x or name != "draws"})


def verdict_on(code: str, check: Check) -> Verdict:
    with fixed_chance("attempt"):
        exec(code, attempt := given())
    with redirect_stderr(io.StringIO()):  # a starter's bug may well raise warnings
        return mark(check, attempt)


def attach_checks(app: Sphinx, doctree: nodes.document) -> None:
    for exercise, solution in with_solutions(doctree):
        code, further = exercise.next_node(starter), solution.next_node(cases)
        if code is None or further is None:
            continue
        model, examples = (tested_code(solution, kind) for kind in ["testcode", "doctest"])
        check = check_of(code.astext(), model, examples, further["script"], further["options"])
        code["examples"], code["slips"] = as_sealed(check), check.slips
        for right in (right for right, _, _ in check.slips if right not in model):
            logger.warning(
                "the solution has no %r for a slip to replace", right, location=exercise
            )
        try:
            if not (verdict := verdict_on(model, check)).passed:
                logger.warning("the check fails the solution: %s", verdict, location=exercise)
            if verdict_on(code.astext(), check).passed:
                logger.warning("the check passes the starter", location=exercise)
        except Exception as error:
            logger.warning("the check cannot run: %r", error, location=exercise)
    for further in list(doctree.findall(cases)):
        further.parent.remove(further)
    for code in doctree.findall(starter):
        if "examples" not in code:
            logger.warning("a starter needs {cases} in its solution", location=code.parent)
            code.replace_self(code.children)
