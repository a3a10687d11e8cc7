"""Take out of the site what a renamed or deleted page or figure left there."""

import shutil

from sphinx.application import Sphinx
from sphinx.builders import Builder

from .content import figure_pages
from .content.figures import FIGURE_FILES
from .content.previews import PREVIEWS
from .exercises.other_numbers import NUMBERS

PAGE_LIST = ".pages"


def remove_leftovers(app: Sphinx, builder: Builder) -> None:
    """Every page is about to be written, and brings back what it still needs."""
    for folder in [FIGURE_FILES, NUMBERS, PREVIEWS, "_images", "_downloads"]:
        shutil.rmtree(app.outdir / folder, ignore_errors=True)
    for notebook in app.outdir.glob("downloads/*.ipynb"):
        notebook.unlink()
    # Only pages that an earlier build wrote: the folder may hold others' files too.
    written = app.outdir / PAGE_LIST
    written.touch()
    pages = app.env.found_docs | figure_pages.page_names(app.env)
    for page in set(written.read_text().splitlines()) - pages:
        (app.outdir / f"{page}.html").unlink(missing_ok=True)
    written.write_text("\n".join(sorted(pages)))
