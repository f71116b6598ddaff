"""What a full outbox costs, counted in calls, log lines and SQLite's steps.

Time here passes only while the sender sleeps, so that an outage takes no real minutes.
"""

import asyncio
from collections import Counter
from math import inf

import pytest
from telegram.error import NetworkError

from bot.base.clock import DAY, HOUR, MINUTE, Clock
from bot.store import Store
from bot.transport.bot_messages import BotMessages, Purpose, View
from bot.transport.outbox import Outbox
from bot.transport.sender import Sender

HEALTHY = -1


class World(Clock):
    """The sender's clock and its Telegram, where calls to some chats fail."""

    def __init__(self, store):
        self.store, self.time, self.steps = store, DAY, 0
        self.outbox = Outbox(store.db, self)
        self.calls, self.served, self.failures_left = [], {}, Counter()
        self.own = BotMessages(store.db, self.outbox, self)
        self._sender = Sender(self, store, self.outbox, self.own, self, lambda _: None, draw=None)
        store.db.conn.set_progress_handler(self._count_step, 100)

    def _count_step(self):
        self.steps += 1

    def now(self):
        return self.time

    steady = now

    async def wait(self, seconds, unless=None):
        await asyncio.sleep(0)
        if not unless.is_set():
            self.time = min(self.time + max(seconds, 1e-6), self._end)
            if self.time == self._end:
                raise asyncio.CancelledError

    async def do_api_request(self, method, params):
        chat_id = params["chat_id"]
        self.calls.append(chat_id)
        if self.failures_left[chat_id] > 0:
            self.failures_left[chat_id] -= 1
            raise NetworkError("Bad Gateway")
        self.served[chat_id] = self.time
        return {"message_id": len(self.calls)}

    def run(self, seconds):
        """Returns the number of calls made in that time."""
        self._end, before = self.time + seconds, len(self.calls)
        with pytest.raises(asyncio.CancelledError):
            asyncio.run(self._sender.run())
        return len(self.calls) - before

    def badge(self, chat_id):
        self.own.post(chat_id, View("Spam?"), {}, lifetime=HOUR, urgent=True)

    def outage(self, groups):
        for chat_id in range(-2, -2 - groups, -1):
            self.failures_left[chat_id] = inf
            self.badge(chat_id)


@pytest.fixture
def world():
    with Store(":memory:") as store:
        yield World(store)


def test_an_outage_costs_few_calls_and_lines_and_loses_nothing(world, caplog):
    world.outage(1000)
    world.run(MINUTE)
    assert world.run(5 * MINUTE) <= 4 * 5 * MINUTE + 4
    assert 1 <= len(caplog.messages) <= 7
    world.failures_left.clear()
    assert world.run(MINUTE + 15) == len(world.served) == 1000


@pytest.mark.parametrize(("failures", "within"), [(0, 1), (1, 3)])
@pytest.mark.parametrize("recovering", [False, True])
def test_other_groups_retries_delay_no_badge(world, failures, within, recovering):
    world.outage(1000)
    world.run(MINUTE)
    if recovering:
        world.failures_left.clear()
    world.failures_left[HEALTHY] = failures
    world.badge(HEALTHY)
    world.run(within)
    assert HEALTHY in world.served


def failing_groups(world, count):
    world.outage(count)
    world.run(count / 5)


def deletions_and_bans(world, count):
    for number in range(count):
        world.outbox.delete(HEALTHY, [number])
        world.outbox.act(HEALTHY, "banChatMember", user_id=number)
    world.run(1)
    assert world.store.db["outbox"].count == 0


def badges_in_one_chat(world, count):
    for number in range(count):
        about = {"purpose": Purpose.BADGE, "subject_id": number}
        world.own.post(HEALTHY, View("Spam?"), {}, lifetime=DAY, **about)
    world.run(4 * count + MINUTE)
    for number in range(count):
        badge = world.own.find(HEALTHY, message_id=number + 1)
        world.own.revise(badge, View("Edited"))
        if number % 2:
            world.own.retract(HEALTHY, Purpose.BADGE, number)
    world.run(DAY)
    assert world.store.db["bot_messages"].count == world.store.db["outbox"].count == 0


@pytest.mark.parametrize("load", [failing_groups, deletions_and_bans, badges_in_one_chat])
def test_four_times_the_load_is_four_times_the_work(load):
    def steps(count):
        with Store(":memory:") as store:
            load(world := World(store), count)
            return world.steps

    assert steps(2000) < 4.5 * steps(500)


def test_a_call_that_another_process_leaves_is_made(world):
    world.run(MINUTE)
    Outbox(world.store.db, world).act(HEALTHY, "leaveChat")
    assert world.run(MINUTE) == 1
