import itertools
import logging

import pytest

from bot.base.clock import MINUTE
from tests.samples import PITCH


@pytest.fixture(autouse=True)
def nothing_goes_wrong(request, telegram, caplog):
    """Unless a test is marked `faults`, Telegram refuses no call and no handler raises."""
    yield
    if not request.node.get_closest_marker("faults"):
        assert telegram.errors == []
        logged = caplog.get_records("call")
        assert [record.getMessage() for record in logged if record.levelno >= logging.ERROR] == []


@pytest.fixture
def admin(telegram, group):
    """An admin with every right, who is not the owner."""
    admin = telegram.user("Adam")
    group.promote(admin)
    return admin


@pytest.fixture
def stranger(telegram, group):
    """Have a new account say something in the group."""
    numbers = itertools.count(1)

    def say(text=None, **fields):
        return group.say(telegram.user(f"Newcomer{next(numbers)}"), text, **fields)

    return say


@pytest.fixture
def taught(bot, group, owner, stranger):
    """The group has labelled PITCH as spam, so the bot is very sure of a repeat."""
    group.say(owner, "/spam", reply_to=stranger(PITCH))
    bot.wait(5 * MINUTE)
