"""Start Chromium, for the PDF, homework, the tests and the benchmarks."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Error, sync_playwright


def executable() -> str | None:
    """The browser that CHROMIUM names, else the one on PATH. None means Playwright's own."""
    return (
        os.environ.get("CHROMIUM")
        or shutil.which("chromium")
        or shutil.which("chromium-browser")
    )


@contextmanager
def chromium(**options: Any) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=executable(), **options)
        except Error as error:
            raise RuntimeError(
                "Chromium did not start. Put it on PATH, set CHROMIUM to its path, "
                "or run `playwright install chromium`."
            ) from error
        yield browser
