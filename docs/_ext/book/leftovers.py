"""Take out of the site what a renamed or deleted page left there."""

import shutil

from sphinx.application import Sphinx
from sphinx.builders import Builder

from .content.figures import LARGE_DATA
from .content.previews import PREVIEWS

PAGE_LIST = ".pages"


def remove_leftovers(app: Sphinx, builder: Builder) -> None:
    """Every page is about to be written, and brings back what it still needs."""
    for folder in [LARGE_DATA, PREVIEWS, "_images", "_downloads"]:
        shutil.rmtree(app.outdir / folder, ignore_errors=True)
    for notebook in app.outdir.glob("downloads/*.ipynb"):
        notebook.unlink()
    # Only pages that an earlier build wrote: the folder may hold others' files too.
    written = app.outdir / PAGE_LIST
    written.touch()
    for page in set(written.read_text(encoding="utf-8").splitlines()) - app.env.found_docs:
        (app.outdir / f"{page}.html").unlink(missing_ok=True)
    written.write_text("\n".join(sorted(app.env.found_docs)), encoding="utf-8")
