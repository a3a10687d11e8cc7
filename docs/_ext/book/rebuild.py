"""``python -m book.rebuild OPTIONS`` is ``sphinx-build OPTIONS``, unless nothing has changed.

Sphinx takes many seconds to find that out, since it bundles and writes everything each time.
"""

import hashlib
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from .paths import BUILD, DOCS, PACKAGE, PROJECT, SITE

STAMP = BUILD / "unchanged-since"
NO_SOURCES = {BUILD.name, "node_modules", "__pycache__"}


def files_in(*folders: Path) -> Iterator[Path]:
    for top in folders:
        for folder, inner, names in top.walk():
            inner[:] = {*inner} - NO_SOURCES
            yield from (folder / name for name in names)


def state_of(files: Iterable[Path]) -> str:
    facts = sorted((str(x), (stat := x.lstat()).st_size, stat.st_mtime_ns) for x in files)
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def rebuild(options: list[str]) -> int:
    def built() -> str:  # another build, even one cut short, changes this
        return state_of(files_in(SITE, BUILD / "doctrees"))

    settings = (PROJECT / name for name in ["README.md", "pyproject.toml", "requirements.lock"])
    sources = state_of(
        [*files_in(DOCS, PACKAGE), *settings]
    )  # now, in case of an edit meanwhile
    if STAMP.exists() and STAMP.read_text() == sources + built():
        return 0
    if not (failure := subprocess.call([sys.executable, "-m", "sphinx", *options])):
        STAMP.write_text(sources + built())
    return failure


if __name__ == "__main__":
    sys.exit(rebuild(sys.argv[1:]))
