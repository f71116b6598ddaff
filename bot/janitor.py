"""The work that no update asks for: learning from ripe messages, and erasing what is due."""

import asyncio
from collections.abc import Callable, Iterator

from bot.clock import MINUTE, Clock, day_of
from bot.moderation.observing import ripen
from bot.store import Store
from bot.store.groups import Group
from bot.store.items import KEEP_TEXT
from bot.transport.inbox import Inbox

MAX_RECENT = 20_000  # unlabelled messages kept for one group
MAX_MEMBERS = 50_000  # senders' records kept for one group
KEEP_RECORD_DAYS = 180  # since a sender last added to it

_TICK = 2
_TIDY_EVERY = 10 * MINUTE
_RIPEN_STEP, _ERASE_STEP = 10, 200  # each takes a few milliseconds, so no badge waits long


class Janitor:
    def __init__(self, store: Store, inbox: Inbox, clock: Clock) -> None:
        self._store, self._inbox, self._clock = store, inbox, clock
        self._tidied_at = 0.0

    async def run(self) -> None:
        while True:
            await self._clock.wait(_TICK)
            for _ in self.chores():
                await asyncio.sleep(0)

    def chores(self) -> Iterator[None]:
        """Do all that is due, pausing after each short step."""
        store, now = self._store, self._clock.now()
        while ripen(store, now, _RIPEN_STEP):
            yield
        if now - self._tidied_at < _TIDY_EVERY:
            return
        self._tidied_at = now
        for group in store.groups.all():
            self._bound(group, now)
            yield
        yield from self._in_steps(lambda: store.items.erase_due(now, _ERASE_STEP))
        yield from self._in_steps(lambda: store.filter.prune(now - KEEP_TEXT))
        yield from self._in_steps(lambda: self._inbox.forget_old(_ERASE_STEP * 10))
        with store.transaction():
            store.throttles.drop_expired(now)
        store.flush_log()

    def _in_steps(self, step: Callable[[], bool]) -> Iterator[None]:
        more = True
        while more:
            with self._store.transaction():
                more = step()
            yield

    def _bound(self, group: Group, now: float) -> None:
        store = self._store
        with store.transaction():
            store.items.trim(group.id, MAX_RECENT)
            store.members.drop_idle(group.id, day_of(now) - KEEP_RECORD_DAYS, MAX_MEMBERS)
            if group.left_at and group.left_at < now - KEEP_TEXT:
                current, labels = store.groups.get(group.id), store.filter.tally(group.id)
                if current == group and not labels.spam + labels.ham:
                    store.forget(group.id)
