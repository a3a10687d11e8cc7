"""A Chromium with no network, for students' code. Its script is entries/marking.ts."""

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Error, Page

from ..assets.pyodide import MANIFEST
from ..chromium import chromium
from ..paths import SITE

# A worker made from a blob keeps its page's policy, and its origin, which here has no storage.
POLICY = "default-src 'none'; script-src blob: 'unsafe-eval'; worker-src blob:"
PAGE = (
    f'<meta http-equiv="Content-Security-Policy" content="{POLICY}"><input type=file multiple>'
)
NO_HOSTS = "--host-resolver-rules=MAP * ~NOTFOUND"
PLAIN = {"kind": "plainness", "is_plain": True}
PATIENCE = 120  # seconds, for whatever is not a student's code


@dataclass(frozen=True)
class Run:
    ending: str  # "done", "failed", "too slow", "too much" or "crashed"
    reports: list[Any]  # anything at all, if the code has meddled


def python_files() -> list[dict[str, Any]]:
    manifest: list[dict[str, Any]] = json.loads((SITE / MANIFEST).read_bytes())
    return manifest


class Sandbox:
    def __init__(self, browser: Browser) -> None:
        self.browser = browser
        self.page = self.new_page()
        self.desk = self.new_page()  # runs no student's code, so that none can crash it
        self.is_prepared = False
        self.is_spent = True  # the next run needs a new Python

    def new_page(self) -> Page:
        page = self.browser.new_context(offline=True).new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.set_content(PAGE)
        page.evaluate((SITE / "_static/book/marking.js").read_text())
        return page

    def ask(self, function: str, *lists: Any) -> Any:
        """Map one of the page's functions over some arguments."""
        script = f"(json) => JSON.parse(json).map((args) => marking.{function}(...args))"
        return self.desk.evaluate(script, json.dumps([*zip(*lists, strict=True)]))

    def start_python(self) -> None:
        """Put a new Python, which no student has touched, in the place of any other."""
        if not self.is_prepared:
            files = python_files()
            self.page.set_input_files("input", [Path(SITE, each["path"]) for each in files])
            types = [each["type"] for each in files]
            self.page.wait_for_function("(types) => marking.prepare(types)", arg=types)
            self.is_prepared = True
        self.page.wait_for_function("marking.startPython()")
        self.is_spent = False

    def run(self, request: dict[str, Any], seconds: float) -> Run:
        # The browser may die of the code before this, so only a second death counts.
        for _ in range(2):
            is_started = False
            try:
                if self.is_spent:
                    self.start_python()
                is_started = self.is_spent = True
                reply = self.page.wait_for_function(
                    "([request, seconds]) => marking.run(request, seconds)",
                    arg=[json.dumps(request), seconds],
                    timeout=1000 * (seconds + 10),
                )
                text = reply.json_value()
                reply.dispose()
                run = Run(**json.loads(text))
                # The first report is made before the code has begun, so it can be believed.
                is_plain = run.reports[:1] == [PLAIN]
                self.is_spent = not (is_plain and run.ending in ("done", "failed"))
                if self.is_spent:  # it may have left something running
                    self.page.wait_for_function("marking.discard(), true")
                return run
            except Error as error:
                self.page.context.close()
                self.page, self.is_prepared, cause = self.new_page(), False, error
        if not is_started:
            raise RuntimeError("Python did not start in Chromium.") from cause
        return Run("crashed", [])


@contextmanager
def sandbox() -> Iterator[Sandbox]:
    with ExitStack() as stack:
        try:
            is_root = hasattr(os, "geteuid") and os.geteuid() == 0
            browser = stack.enter_context(
                chromium(args=[NO_HOSTS], chromium_sandbox=not is_root)
            )
        except RuntimeError:  # containers, and some Linuxes, forbid that second wall
            browser = stack.enter_context(chromium(args=[NO_HOSTS]))
        yield Sandbox(browser)
