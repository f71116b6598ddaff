import pytest

from bot.base.clock import DAY
from bot.settings import VARIABLES
from tests.fake_telegram import FakeTelegram
from tests.harness import RunningBot
from tests.samples import TALK
from tests.shell import Shell


@pytest.fixture
def telegram():
    with FakeTelegram() as telegram:
        yield telegram


@pytest.fixture
def bot(telegram, tmp_path):
    bot = RunningBot(telegram, tmp_path / "spambadge.db")
    bot.start()
    yield bot
    bot.stop()


@pytest.fixture
def owner(telegram):
    return telegram.user("Olga")


@pytest.fixture
def member(telegram):
    return telegram.user("Mia")


@pytest.fixture
def spammer(telegram):
    return telegram.user("Sam")


@pytest.fixture
def group(telegram, bot, owner):
    group = telegram.group("Allotments", owner=owner)
    group.add_bot()
    return group


@pytest.fixture
def regular(telegram, bot, group):
    """A member who has talked in the group on three days."""
    regular = telegram.user("Rita")
    for day in range(3):
        for text in TALK[2 * day : 2 * day + 2]:
            group.say(regular, text)
        bot.wait(DAY)
    return regular


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in VARIABLES:
        monkeypatch.delenv(variable, raising=False)
    return Shell()
