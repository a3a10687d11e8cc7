"""Start Chromium, for the PDF, homework, the tests and the benchmarks."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Error, sync_playwright

WHOLE = ["chromium", "chromium-browser"]
SHELL = "chromium-headless-shell"  # the same engine, which opens a page in a third of the time
UNHINTED = "--font-render-hinting=none"  # or the shell spaces a PDF's letters unevenly


def executable(names: Sequence[str] = (SHELL, *WHOLE)) -> str | None:
    """The browser that CHROMIUM names, else one on PATH. None means Playwright's own."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(args: Sequence[str] = (), **options: Any) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=executable(), args=[UNHINTED, *args], **options
            )
        except Error as error:
            raise RuntimeError(
                "Chromium did not start. Put it on PATH, set CHROMIUM to its path, "
                "or run `playwright install chromium`."
            ) from error
        yield browser
