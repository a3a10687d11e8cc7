import pytest

from book.chromium import WHOLE, chromium, executable
from tests.support.explorables import find_figure
from tests.support.hosting import SITE, hosted

# An editor starts Python as it opens, which takes seconds. With this, it waits for ever.
NO_PYTHON = """const get = fetch;
fetch = (to, how) => String(to).includes("/python/") ? new Promise(() => {}) : get(to, how)"""


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def caching_browser(browser):
    """The headless shell has no back/forward cache, and Playwright turns Chromium's off."""
    with browser.browser_type.launch(
        executable_path=executable(WHOLE),
        channel="chromium",
        ignore_default_args=["--disable-back-forward-cache"],
    ) as running:
        yield running


@pytest.fixture(scope="session")
def site():
    with hosted() as address:
        yield address


@pytest.fixture
def visit(browser, site, request):
    """Open a page in a fresh profile. Any console error or outside request fails the test.

    A test that provokes one on purpose takes it out of `page.faults`.
    """
    pages = []

    def open_page(
        name, query="", *, host=site, from_disk=False, width=1280, script=None, **options
    ):
        base = SITE.as_uri() if from_disk else host
        context = browser.new_context(viewport={"width": width, "height": 900}, **options)
        if request.node.get_closest_marker("no_python"):
            context.add_init_script(NO_PYTHON)
        if script:
            context.add_init_script(script)
        page = context.new_page()
        faults = page.faults = []

        def note_request(sent):
            if not sent.url.startswith((base, "data:", "blob:")):
                faults.append(f"outside request: {sent.url}")

        context.on("request", note_request)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda line: line.type == "error" and faults.append(line.text))
        pages.append(page)
        page.goto(f"{base}/{name}.html{query}")
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert [fault for page in pages for fault in page.faults] == []


@pytest.fixture
def work(visit):
    """Open a figure on its own small page."""
    return lambda name, **options: find_figure(visit(f"figures/{name}", **options), name)
