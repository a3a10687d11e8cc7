"""Offer each chapter as a notebook for plain Jupyter, and all with the wheel as a zip."""

from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from docutils import nodes
from sphinx.application import Sphinx

from ..assets.wheel import wheel_path
from .cells import Chapter
from .markdown import Markdown

ZIP = "downloads/teaching-a-reader-notebooks.zip"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def notebook_paths(app: Sphinx) -> dict[str, Path]:
    """Where each chapter's notebook goes within the site: beside the wheel."""
    chapters = sorted(page for page in app.env.found_docs if page.startswith("chapters/"))
    return {page: Path(f"downloads/{Path(page).name}.ipynb") for page in chapters}


def write_notebook(app: Sphinx, doctree: nodes.document, page: str) -> None:
    paths = notebook_paths(app)
    if page not in paths:
        return
    env: Any = app.env
    executed = nbformat.v4.new_notebook()
    if "kernelspec" in env.metadata[page]:  # else the chapter is all prose
        executed = nbformat.read(Path(env.mystnb_config.output_folder, f"{page}.ipynb"), 4)
    numbered = env.toc_fignumbers.get(page, {}).values()
    site = app.config.html_baseurl.rstrip("/")
    markdown = Markdown(
        numbers={id: number for kind in numbered for id, number in kind.items()},
        address=site and f"{site}/{app.builder.get_target_uri(page)}",
        sources=app.srcdir,
    )
    number = env.toc_secnumbers.get(page, {}).get("", ())
    chapter = Chapter(markdown, executed.cells, number, wheel_path(app).name)
    metadata = {"kernelspec": KERNEL}
    notebook = nbformat.v4.new_notebook(cells=chapter.cells(doctree), metadata=metadata)
    nbformat.write(notebook, app.outdir / paths[page])


def link_downloads(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    paths = notebook_paths(app)
    if page not in [*paths, app.config.root_doc]:
        return
    links = context.setdefault("downloads", [])
    if page in paths:
        links.append(("Notebook", paths[page].as_posix()))
        links.append(("Package", wheel_path(app).relative_to(app.outdir).as_posix()))
    links.append(("All notebooks (zip)", ZIP))


def write_zip(app: Sphinx, exception: Exception | None) -> None:
    if exception:
        return
    notebooks = [app.outdir / path for path in notebook_paths(app).values()]
    with ZipFile(app.outdir / ZIP, "w", ZIP_DEFLATED) as archive:
        for file in [*notebooks, wheel_path(app)]:
            archive.write(file, f"{Path(ZIP).stem}/{file.name}")
