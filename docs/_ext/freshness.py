"""Keep a rebuild from showing old output, or from forgetting an old warning."""

import hashlib
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

import reader_core

DOCS = Path(__file__).parents[1]


def fingerprint() -> str:
    """Digest all that a page's output depends on, besides the page itself."""
    package = Path(reader_core.__file__).parent
    files = [*package.glob("*.*"), *DOCS.glob("_ext/*.py"), *DOCS.glob("_web/tools/*")]
    files += [DOCS / "_web/package-lock.json", DOCS.parent / "requirements.lock"]
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files))).hexdigest()


def unproven(app: Sphinx) -> Path:
    """The list of pages read since the last build that passed."""
    return app.doctreedir / "unproven.txt"


def read_again(app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> set[str]:
    if not unproven(app).exists():
        return set()
    return set(unproven(app).read_text(encoding="utf-8").splitlines()) & env.found_docs


def note_reading(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    unproven(app).write_text("\n".join(docnames), encoding="utf-8")


def write_every_page(app: Sphinx, env: BuildEnvironment) -> set[str]:
    """References are checked as a page is written, and another page's edit can break them."""
    return env.found_docs


def note_success(app: Sphinx, exception: Exception | None) -> None:
    if exception is None and not app._warncount:  # statuscode is not yet set
        unproven(app).unlink()


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("book_fingerprint", fingerprint(), "env")
    app.connect("env-get-outdated", read_again)
    app.connect("env-before-read-docs", note_reading)
    app.connect("env-updated", write_every_page)
    app.connect("build-finished", note_success, priority=999)
    return {"parallel_read_safe": True}
