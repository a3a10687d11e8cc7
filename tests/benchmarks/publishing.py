"""The book's weight and build time, beside a stock sphinx-book-theme site."""

import gzip
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from book.chromium import chromium
from tests.support.hosting import PAGES, ROOT, hosted

from .measure import Row, timed

STOCK_SETTINGS = 'extensions = ["myst_nb"]\nhtml_theme = "sphinx_book_theme"\n'
STOCK_PAGE = """\
---
file_format: mystnb
kernelspec: {name: python3}
---

# A page

```{code-cell}
import matplotlib.pyplot as plt
import numpy as np

plt.plot(np.sin(np.linspace(0, 6)));
```

```{code-cell}
plt.imshow(np.eye(8));
```
"""
SCROLL = """async () => {
  for (let top = 0; top < document.documentElement.scrollHeight; top += innerHeight / 2) {
    scrollTo({ top, behavior: "instant" });
    await new Promise((next) => requestAnimationFrame(() => requestAnimationFrame(next)));
  }
}"""


@contextmanager
def scratch_book():
    """A copy of the project that has its packages installed but has never been built."""
    with TemporaryDirectory() as folder:
        root = Path(folder)
        leftovers = shutil.ignore_patterns("_build", "node_modules", "__pycache__")
        for name in ["docs", "reader_core"]:
            shutil.copytree(ROOT / name, root / name, ignore=leftovers)
        for name in ["README.md", "pyproject.toml", "requirements.lock"]:
            shutil.copy(ROOT / name, root)
        (root / "docs/_web/node_modules").symlink_to(ROOT / "docs/_web/node_modules")
        yield root


@contextmanager
def stock_book(pages):
    with TemporaryDirectory() as folder:
        docs = Path(folder, "docs")
        docs.mkdir()
        (docs / "conf.py").write_text(STOCK_SETTINGS)
        (docs / "index.md").write_text("# Stock\n\n```{toctree}\n:glob:\n\npage-*\n```\n")
        for number in range(pages):
            (docs / f"page-{number}.md").write_text(STOCK_PAGE)
        yield docs.parent


def build(root, jobs="auto"):
    site = root / "docs/_build/html"
    options = ["--quiet", "--jobs", jobs, "--doctree-dir", "docs/_build/doctrees"]
    done = subprocess.run(
        [sys.executable, "-m", "sphinx", *options, "docs", site],
        cwd=root,
        env={
            **os.environ,
            "PYTHONPATH": os.pathsep.join([str(root), str(root / "docs/_runtime")]),
        },
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise RuntimeError(done.stderr)
    return site


def kilobytes(browser, site, name):
    """All that a first visit fetches while scrolling to the end, with each file gzipped."""
    with hosted(site) as address, browser.new_context() as context:
        page, urls = context.new_page(), set()
        page.on("request", lambda request: urls.add(request.url))
        page.goto(f"{address}/{name}.html")
        page.evaluate(SCROLL)
        page.wait_for_timeout(500)  # for whatever the last of the data asks for in turn
    paths = {urlsplit(url).path for url in urls if not url.startswith(("data:", "blob:"))}
    files = [site.parent / path.lstrip("/") for path in paths]
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1000


def weight():
    with stock_book(pages=1) as stock, chromium() as browser:
        site = build(ROOT)
        heaviest, name = max((kilobytes(browser, site, name), name) for name in PAGES)
        peer = kilobytes(browser, build(stock), "page-0")
    what = f"first visit to the heaviest page ({name}), gzipped, against a stock page"
    yield Row(what, heaviest, peer, floor=0.45, unit="KB", at_most=True)


def seconds_to_build(root, jobs="auto"):
    return timed(lambda: build(root, jobs))[0] / 1000


def seconds_after_editing(root, name):
    with (root / f"docs/{name}.md").open("a") as page:
        page.write("\nOne more sentence.\n")
    return seconds_to_build(root)


def building():
    with scratch_book() as ours, stock_book(pages=10) as stock:
        peer = seconds_to_build(stock, jobs="1")
        full = seconds_to_build(ours)
        light, heavy = (
            seconds_after_editing(ours, f"chapters/{x}") for x in ("09-gradient", "17-ladder")
        )
    yield Row("a full build, against ten stock pages on one core", full, peer, None, "s", True)
    yield Row("a full build, against the time allowed", full, 100, 1.35, "s", True, goal=1)
    yield Row("a rebuild after editing chapter 9", light, 25, 1.5, "s", True, goal=1)
    # It is much the slowest: its twenty seeds alone take half a minute.
    yield Row("a rebuild after editing chapter 17", heavy, 25, 3, "s", True, goal=1)
