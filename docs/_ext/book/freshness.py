"""Keep a rebuild from showing old output, or from forgetting an old warning."""

import hashlib
import logging
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.environment import BuildEnvironment

from .paths import DOCS, PACKAGE, PROJECT, RUNTIME, THEME, WEB


class Warnings(logging.Handler):
    """Notes whether Sphinx has warned."""

    seen = False

    def emit(self, record: logging.LogRecord) -> None:
        self.seen = True


warnings = Warnings(logging.WARNING)


def fingerprint() -> str:
    """Digest all that a page's output depends on, besides the page itself."""
    code = [
        file for folder in (PACKAGE, DOCS / "_ext", RUNTIME) for file in folder.rglob("*.py")
    ]
    locks = [WEB / "package-lock.json", PROJECT / "requirements.lock"]
    files = sorted(
        [*code, *locks, *PACKAGE.glob("*.npz"), *PACKAGE.glob("*.csv"), *WEB.glob("tools/*")]
    )
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def unproven(app: Sphinx) -> Path:
    """The list of pages read since the last build that passed."""
    return app.doctreedir / "unproven.txt"


def read_again(app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> set[str]:
    if not unproven(app).exists():
        return set()
    return set(unproven(app).read_text().splitlines()) & env.found_docs


def note_reading(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    unproven(app).write_text("\n".join(docnames))
    warnings.seen = False
    logging.getLogger("sphinx").addHandler(warnings)


def write_every_page(app: Sphinx, env: BuildEnvironment) -> set[str]:
    """References are checked as a page is written, and another page's edit can break them."""
    return env.found_docs


def note_success(app: Sphinx, exception: Exception | None) -> None:
    if exception is None and not warnings.seen:
        unproven(app).unlink()


def name_edition(app: Sphinx, builder: Builder) -> None:
    """Digest all that the site is made from, to stamp what is loaded late, and the PDF."""
    env = app.env
    files = {Path(env.doc2path(page)) for page in env.found_docs}
    files |= {app.srcdir / file for page in env.found_docs for file in env.dependencies[page]}
    files |= {app.confdir / "conf.py", *THEME.glob("*.html"), *DOCS.glob("_ext/**/*.html")}
    files |= {*app.outdir.glob("_static/book/*.*")}
    contents = b"".join(file.read_bytes() for file in sorted(files))
    digest = hashlib.sha256(app.config.book_fingerprint.encode() + contents)
    app.config.html_context["edition"] = digest.hexdigest()[:12]
