"""Lighten the theme: ship only those of its rules that the built pages can use."""

import hashlib
import re
import shutil
from typing import Any

from sphinx.application import Sphinx

from ..addresses import stamped
from ..content import figure_pages
from .bundle import run_tool

TRIMMED = "_static/trimmed.css"
# The rules depend on the pages, so the pages are written first with a blank for the checksum.
UNSTAMPED = f'{TRIMMED}?v="'
# The stylesheets of Sphinx, the theme and the extensions, in the order of their cascade.
STYLESHEETS = [
    "basic.css",
    "styles/pydata-sphinx-theme.css",
    "pygments.css",
    "styles/sphinx-book-theme.css",
    "mystnb.*.css",
    "copybutton.css",
    "exercise.css",
]
# entries/theme.ts does what the book needs of these.
UNUSED_SCRIPTS = [
    "_static/doctools.js",
    "_static/sphinx_highlight.js",
    "_static/scripts/sphinx-book-theme.js",
]
# What the parent themes and the extensions copy into _static, and no page asks for.
UNUSED_FOLDERS = ["images", "locales", "scripts", "styles", "vendor"]
UNUSED_FILES = ["*.png", "*-macros.html", "*-stemmer.js", "copybutton_funcs.js"]
UNUSED_FILES += ["doctools.js", "language_data.js", "searchtools.js", "sphinx_highlight.js"]


def add_context(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    context.update(trimmed_css=TRIMMED, unused_scripts=UNUSED_SCRIPTS)


def rules_for(app: Sphinx, css: str, words: list[str]) -> str:
    """Few edits bring a new class to the book, so the last answer is kept."""
    digest = hashlib.sha256(repr([app.config.book_fingerprint, css, words]).encode())
    cached = app.doctreedir / f"trimmed-{digest.hexdigest()[:16]}.css"
    if not cached.exists():
        for older in app.doctreedir.glob("trimmed-*.css"):
            older.unlink()
        cached.write_text(run_tool("trim", {"css": css, "words": words}))
    return cached.read_text()


def trim(app: Sphinx, exception: Exception | None) -> None:
    if exception:
        return
    static = app.outdir / "_static"
    sheets = [max(static.glob(name), key=lambda f: f.stat().st_mtime) for name in STYLESHEETS]
    css = "\n".join(sheet.read_text() for sheet in sheets)
    css = re.sub(r"@font-face\s*{[^}]*}", "", css)  # only icon fonts

    # A script may add any class that it names.
    texts = [file.read_text() for file in [static / "copybutton.js", *static.glob("book/*.js")]]
    names = [*app.env.found_docs, *figure_pages.page_names(app.env), "search"]
    files = [app.outdir / f"{name}.html" for name in names]
    pages = {file: file.read_text() for file in files}
    for page in pages.values():
        texts += set(re.findall(r"<\w[^>]*>", page))
    # Checksums change with every edit, and name no class.
    text = re.sub(r"[0-9a-f]{8,}", "", " ".join(texts))
    trimmed = rules_for(app, css, sorted(set(re.findall(r"[A-Za-z][\w-]*", text))))
    (app.outdir / TRIMMED).write_text(trimmed)
    address = stamped(TRIMMED, trimmed.encode()) + '"'
    for file, page in pages.items():
        file.write_text(page.replace(UNSTAMPED, address, 1))


def remove_unused(app: Sphinx, exception: Exception | None) -> None:
    static = app.outdir / "_static"
    for pattern in [*STYLESHEETS, *UNUSED_FILES]:
        for file in static.glob(pattern):
            file.unlink()
    for folder in UNUSED_FOLDERS:
        shutil.rmtree(static / folder, ignore_errors=True)
