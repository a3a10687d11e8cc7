"""Print the PDF when the build has the tag ``pdf``, and link it only while it is up to date."""

import hashlib
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders import Builder

from ..paths import THEME

TEMPLATES = Path(__file__).with_name("templates")
PDF = "downloads/teaching-a-reader.pdf"
STAMP = ".pdfinfo"


def edition(app: Sphinx) -> str:
    """Digest all that the PDF is made from."""
    env = app.env
    files = {Path(env.doc2path(page)) for page in env.found_docs}
    files |= {app.srcdir / file for page in env.found_docs for file in env.dependencies[page]}
    files |= {app.confdir / "conf.py", *THEME.glob("*.html"), *TEMPLATES.iterdir()}
    files |= {*app.outdir.glob("_static/book/*.css")}
    contents = b"".join(file.read_bytes() for file in sorted(files))
    return hashlib.sha256(app.config.book_fingerprint.encode() + contents).hexdigest()


def discard_stale(app: Sphinx, builder: Builder) -> None:
    stamp = app.outdir / STAMP
    if not stamp.exists() or stamp.read_text() != edition(app):
        (app.outdir / PDF).unlink(missing_ok=True)


def link(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    if "downloads" in context and ("pdf" in app.tags or (app.outdir / PDF).exists()):
        context["downloads"].append(("PDF", PDF))


def print_if_asked(app: Sphinx, exception: Exception | None) -> None:
    if "pdf" not in app.tags or exception or (app.outdir / PDF).exists():
        return
    from .printing import print_book  # needs Playwright, which other builds do without

    (app.outdir / PDF).write_bytes(print_book(Path(app.outdir), app.config.project))
    (app.outdir / STAMP).write_text(edition(app))
