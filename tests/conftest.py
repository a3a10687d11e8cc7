import pytest

from tests.support.small_book import SmallBook


@pytest.fixture
def small_book(tmp_path):
    return SmallBook(tmp_path)
