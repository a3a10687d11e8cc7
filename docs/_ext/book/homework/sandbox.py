"""A Chromium with no network, for students' code. Its script is entries/marking.ts."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Error, Page

from ..assets.pyodide import MANIFEST, TYPES
from ..chromium import chromium
from ..paths import SITE

# A worker made from a blob keeps its page's policy, and its origin, which here has no storage.
POLICY = "default-src 'none'; script-src blob: 'unsafe-eval'; worker-src blob:"
PAGE = (
    f'<meta http-equiv="Content-Security-Policy" content="{POLICY}"><input type=file multiple>'
)
NO_HOSTS = "--host-resolver-rules=MAP * ~NOTFOUND"
# A worker is too short-lived to repay optimising its JavaScript, or collecting its garbage.
BRIEF_WORKERS = "--js-flags=--max-opt=1 --initial-old-space-size=256"
WORKERS = "_static/book/image-worker.js", "_static/book/marking-worker.js"
PATIENCE = 120  # seconds, for whatever is not a student's code
IDLE = 0.02  # code that uses less of a processor than this is waiting for something
NO_OWN_SANDBOX = (
    "Chromium's own sandbox could not start, as happens for root and in many containers. "
    "Students' code is still kept from your files and the network, but by one wall fewer."
)


@dataclass(frozen=True)
class Run:
    ending: str  # "done", "failed", "too slow", "too much" or "crashed"
    reports: list[Any]  # anything at all, if the code has meddled
    seconds: float = 0


def python_files() -> list[dict[str, Any]]:
    manifest: list[dict[str, Any]] = json.loads((SITE / MANIFEST).read_bytes())
    return manifest


def marking_files() -> list[dict[str, Any]]:
    return [*python_files(), *({"path": path, "type": TYPES[".js"]} for path in WORKERS)]


@cache
def python_digest() -> str:
    contents = b"".join((SITE / each["path"]).read_bytes() for each in marking_files())
    return hashlib.sha256(contents).hexdigest()


class Sandbox:
    def __init__(self, browser: Browser, has_own_sandbox: bool) -> None:
        self.browser, self.has_own_sandbox = browser, has_own_sandbox
        self.session = browser.new_browser_cdp_session()
        self.page = self.new_page()
        self.is_prepared = False
        self.is_spent = True  # the next run needs a new Python

    def new_page(self) -> Page:
        page = self.browser.new_context(offline=True).new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.set_content(PAGE)
        page.evaluate((SITE / "_static/book/marking.js").read_text())
        return page

    def clock(self) -> float:
        """The processor time that the page has used, which a busy machine does not stretch."""
        processes = self.session.send("SystemInfo.getProcessInfo")["processInfo"]
        return float(sum(x["cpuTime"] for x in processes if x["type"] == "renderer"))

    def prepare(self) -> None:
        """Make the image from which each Python starts."""
        if not self.is_prepared:
            files = marking_files()
            self.page.set_input_files("input", [Path(SITE, each["path"]) for each in files])
            types = [each["type"] for each in files]
            self.page.wait_for_function("(types) => marking.prepare(types)", arg=types)
            self.is_prepared = True

    def start_python(self) -> None:
        """Put a new Python, which no student has touched, in the place of any other."""
        self.prepare()
        self.page.wait_for_function("marking.startPython()")
        self.is_spent = False

    def wait(self, seconds: float) -> Run:
        reply = self.page.wait_for_function(
            "(seconds) => marking.wait(seconds)",
            arg=seconds,
            timeout=1000 * (seconds + PATIENCE),
        )
        text = reply.json_value()
        reply.dispose()
        return Run(**json.loads(text))

    def perform(self, request: dict[str, Any], seconds: float) -> Run:
        began, used = self.clock(), 0.0
        self.page.wait_for_function("(json) => marking.begin(json)", arg=json.dumps(request))
        while True:
            run = self.wait(waited := max(seconds - used, 0.5))
            before, used = used, self.clock() - began
            if run.ending != "too slow" or used >= seconds or used - before < IDLE * waited:
                return Run(run.ending, run.reports, used)

    def run(self, request: dict[str, Any], seconds: float) -> Run:
        """Allow so many seconds of the processor's time."""
        # The browser may die of the code before this, so only a second death counts.
        for _ in range(2):
            is_started = False
            try:
                if self.is_spent:
                    self.start_python()
                is_started = self.is_spent = True
                run = self.perform(request, seconds)
                self.is_spent = run.ending not in ("done", "failed")
                if self.is_spent:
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
    flags = [NO_HOSTS, BRIEF_WORKERS]
    with ExitStack() as stack:
        try:
            browser = stack.enter_context(chromium(args=flags, chromium_sandbox=True))
            has_own_sandbox = True
        except RuntimeError:  # root, containers and some Linuxes forbid that second wall
            browser, has_own_sandbox = stack.enter_context(chromium(args=flags)), False
        yield Sandbox(browser, has_own_sandbox)
