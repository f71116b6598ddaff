import pytest

from tests.harness import Host


@pytest.fixture
def host(telegram, tmp_path):
    with Host(telegram, tmp_path / "host") as host:
        yield host


@pytest.fixture
def logged(caplog):
    """The bot's log lines so far that hold some text."""
    caplog.set_level("INFO", "bot")
    return lambda text: [line for line in caplog.messages if text in line]


@pytest.fixture
def until(telegram):
    """Wait for something, with time running fast so that back-offs pass."""

    def wait(predicate, step=0.25):
        return telegram.wait_for(lambda: predicate() or telegram.advance(step), timeout=30)

    return wait
