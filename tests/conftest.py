import gc

import pytest

from tests.support.small_book import SmallBook

gc.set_threshold(100_000)  # as in the build: parsed pages and PDFs are millions of objects


def pytest_runtest_teardown():
    gc.collect(0)  # a marked exercise leaves few objects, but among them its copy of the data


@pytest.fixture
def small_book(tmp_path):
    return SmallBook(tmp_path)
