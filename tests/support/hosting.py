"""Serve a built site as a plain static host would."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from bs4 import BeautifulSoup

ROOT = Path(__file__).parents[2]
SITE = ROOT / "docs/_build/html"
RELEASED = ROOT / "tests/released"
NOTEBOOKS = sorted(f"chapters/{file.stem}" for file in ROOT.glob("docs/chapters/*.md"))
CHAPTERS = [page for page in NOTEBOOKS if page.removeprefix("chapters/")[0].isdigit()]
REFERENCE = sorted(f"reference/{file.stem}" for file in ROOT.glob("docs/reference/*.md"))
PAGES = ["index", *NOTEBOOKS, "laboratory", "exercises", "teaching", *REFERENCE]


def source_of(page):
    return (ROOT / f"docs/{page}.md").read_text()


def built(page):
    return BeautifulSoup((SITE / f"{page}.html").read_bytes(), "html.parser")


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@contextmanager
def hosted(site=SITE):
    """Yield the site's address, which is under a sub-path."""
    if not (site / "index.html").exists():
        raise FileNotFoundError(f"no book in {site}; build it with `nox -s docs`")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        server.shutdown()
