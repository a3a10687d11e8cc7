"""Print the PDF when the build has the tag ``pdf``, and link it only while it is up to date."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders import Builder

lazy from .printing import print_book  # needs Playwright, which other builds do without

PDF = "downloads/teaching-a-reader.pdf"
STAMP = ".pdfinfo"


def discard_stale(app: Sphinx, builder: Builder) -> None:
    stamp = app.outdir / STAMP
    if not stamp.exists() or stamp.read_text() != app.config.html_context["edition"]:
        (app.outdir / PDF).unlink(missing_ok=True)


def link(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    if "downloads" in context and ("pdf" in app.tags or (app.outdir / PDF).exists()):
        context["downloads"].append(("PDF", PDF))


def print_if_asked(app: Sphinx, exception: Exception | None) -> None:
    if "pdf" not in app.tags or exception or (app.outdir / PDF).exists():
        return
    (app.outdir / PDF).write_bytes(print_book(Path(app.outdir), app.config.project))
    (app.outdir / STAMP).write_text(app.config.html_context["edition"])
