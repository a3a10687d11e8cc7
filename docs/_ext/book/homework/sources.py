"""Where exercises come from: the book as last built, and a teacher's own MyST file."""

import glob
import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar

from bs4 import BeautifulSoup
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util.console import nocolor
from sphinx.util.docutils import docutils_namespace, patch_docutils

from book_runtime.homework.folder import Files

from ..exercises.bank import BANK
from ..exercises.directives import OWN, Exercise
from ..exercises.other_numbers import explained
from ..paths import BUILD, DOCS, SITE
from .data_files import among
from .sheet import Refused

IN_THE_BOOK = "book:"  # before the page, in a link from a teacher's exercise
UNLISTED = 'List data in the sheet, as in files = ["data/a.csv"], and open it as "a.csv".'


@dataclass(frozen=True)
class Source:
    site: Path
    exercises: dict[str, Any]
    citations: dict[str, dict[str, str]]
    pages: dict[str, BeautifulSoup]

    @classmethod
    def at(cls, site: Path, doctrees: Path) -> Source:
        return cls(site, **json.loads((doctrees / BANK).read_bytes()), pages={})

    def page(self, name: str) -> BeautifulSoup:
        if name not in self.pages:
            markup = (self.site / f"{name}.html").read_text()
            self.pages[name] = BeautifulSoup(markup, "html.parser")
        return self.pages[name]


@cache
def book() -> Source:
    return Source.at(SITE, BUILD / "doctrees")


class OwnExercise(Exercise):
    defaults: ClassVar[dict[str, str]] = {"kind": "calculation", "level": "standard"}


def cite_the_book(source: Source, app: Sphinx, env: Any, link: Any, words: Any) -> Any:
    id = nodes.make_id("equation-" * (link["reftype"] == "eq") + link["reftarget"])
    if link["reftype"] == "term":
        return words
    if cited := source.citations.get(id):
        return nodes.reference("", cited["words"], refuri=f"{IN_THE_BOOK}{cited['page']}#{id}")
    return None


@contextmanager
def own_exercises(file: Path, files: Files) -> Iterator[Source]:
    """Build the file by itself, as strictly as a chapter, and leave nothing beside it."""
    if file.suffix != ".md" or not file.is_file():
        raise Refused(f"own must name a MyST file that ends in .md, and {file} is none.")
    settings = {
        "root_doc": file.stem,
        "include_patterns": [glob.escape(file.name)],
        "exclude_patterns": ["*/*"],
        "html_theme": "basic",
        "html_additional_pages": {},
        "suppress_warnings": ["myst.header"],
    }
    nocolor()
    with TemporaryDirectory() as folder:
        site, doctrees, warnings = Path(folder, "html"), Path(folder, "doctrees"), io.StringIO()
        with patch_docutils(DOCS), docutils_namespace():
            places = file.parent.absolute(), DOCS, site, doctrees
            app = Sphinx(*places, "html", settings, status=None, warning=warnings, tags=[OWN])
            app.add_directive("exercise", OwnExercise, override=True)
            app.connect("missing-reference", partial(cite_the_book, book()))
            try:
                with among(files):
                    app.build()
            except ExtensionError as error:  # such as a solution that cannot run
                warnings.write(explained(error.orig_exc or error))
        if faults := warnings.getvalue().strip():
            advice = f"\n{UNLISTED}" * bool(re.search("FileNotFound|No such file", faults))
            raise Refused(f"{file.name} needs mending:\n{faults}{advice}")
        yield Source.at(site, doctrees)
