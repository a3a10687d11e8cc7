import pytest

from tests.engines.drivers import ENGINES
from tests.engines.page import Page
from tests.support.hosting import SITE, hosted


@pytest.fixture(scope="session")
def site():
    with hosted() as address:
        yield address


@pytest.fixture(params=ENGINES)
def driver(request):
    """A browser with a fresh profile. To have one engine only, parametrize this indirectly."""
    with ENGINES[request.param]() as running:
        running.set_window_size(1280, 1000)
        yield running


@pytest.fixture
def visit(driver, site):
    """Open a page. The visits of one test share a tab, and so their storage."""

    def open_page(name, query="", *, from_disk=False):
        driver.get(f"{SITE.as_uri() if from_disk else site}/{name}.html{query}")
        return Page(driver)

    return open_page
