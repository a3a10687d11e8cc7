import gc

import pytest

from tests.support.small_book import SmallBook

gc.set_threshold(100_000)  # as in the build: parsed pages and PDFs are millions of objects


@pytest.fixture
def small_book(tmp_path):
    return SmallBook(tmp_path)
