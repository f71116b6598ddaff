import asyncio

import pytest

from bot.api import connect
from bot.clock import HOUR, Clock
from bot.lookups import LookupNeeded, Lookups
from bot.settings import Settings
from bot.store import Store


def test_one_look_up_is_enough_though_the_clock_was_set_back(telegram, tmp_path):
    group, clock = telegram.group("Allotments"), Clock()
    group.add_bot()
    received_at = clock.now() + HOUR

    async def look_up(store):
        async with connect(Settings(telegram.token, telegram.url)) as bot:
            lookups, news = Lookups(bot, store, clock), asyncio.Queue()
            running = asyncio.create_task(lookups.run(news.put_nowait))
            with pytest.raises(LookupNeeded):
                lookups.require(group.id, since=received_at)
            while await news.get() in lookups.overdue:
                pass
            running.cancel()
            lookups.require(group.id, since=received_at)

    with Store(tmp_path / "spambadge.db") as store:
        asyncio.run(look_up(store))
        assert store.admins.get(group.id, group.owner.id).owner
