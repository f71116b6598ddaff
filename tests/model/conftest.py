import pytest

from model import SpamFilter


@pytest.fixture
def path(tmp_path):
    return tmp_path / "filter.db"


@pytest.fixture
def empty(path):
    with SpamFilter(path, starter=False) as spam_filter:
        yield spam_filter


@pytest.fixture
def started(path):
    with SpamFilter(path) as spam_filter:
        yield spam_filter
