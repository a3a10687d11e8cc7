import pytest

from book.chromium import chromium, executable
from tests.support.explorables import PAGE_OF, find_figure
from tests.support.hosting import SITE, hosted


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def caching_browser(browser):
    """Playwright turns the back/forward cache off unless told otherwise."""
    with browser.browser_type.launch(
        executable_path=executable(), ignore_default_args=["--disable-back-forward-cache"]
    ) as running:
        yield running


@pytest.fixture(scope="session")
def site():
    with hosted() as address:
        yield address


@pytest.fixture
def visit(browser, site):
    """Open a page in a fresh profile. Any console error or outside request fails the test.

    A test that provokes one on purpose takes it out of `page.faults`.
    """
    pages = []

    def open_page(
        name, query="", *, host=site, from_disk=False, width=1280, script=None, **options
    ):
        base = SITE.as_uri() if from_disk else host
        context = browser.new_context(viewport={"width": width, "height": 900}, **options)
        if script:
            context.add_init_script(script)
        page = context.new_page()
        faults = page.faults = []

        def note_request(request):
            if not request.url.startswith((base, "data:", "blob:")):
                faults.append(f"outside request: {request.url}")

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
    return lambda name: find_figure(visit(PAGE_OF[name]), name)
