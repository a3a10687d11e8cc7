import pytest

import reader_core as rc


@pytest.fixture(scope="session")
def train():
    return rc.load_optdigits()[0]


@pytest.fixture(scope="session")
def test():
    return rc.load_optdigits()[1]


@pytest.fixture(scope="session")
def star(train):
    """Θ⋆, read-only so that a function which writes to its argument fails."""
    theta = rc.fit(train).theta
    theta.flags.writeable = False
    return theta
