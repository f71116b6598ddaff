"""The work that no update asks for: learning from ripe messages, and erasing what is due."""

import asyncio
from collections.abc import Callable, Iterator
from itertools import islice

from bot.base.clock import DAY, MINUTE, Clock, day_of
from bot.base.faults import skip_or_raise
from bot.moderation.talk import ripen
from bot.store import Store
from bot.store.groups import Group
from bot.store.messages import KEEP_TEXT
from bot.transport.inbox import Inbox
from bot.transport.pacing import MEMORY

KEEP_BADGED = 30 * DAY  # without its text, so that a late edit earns no second badge
MAX_RECENT = 20_000  # unlabelled messages kept for one group
MAX_MEMBERS = 50_000  # senders' records kept for one group
KEEP_RECORD_DAYS = 180  # since a sender last added to it

_TICK = 2
_TIDY_EVERY = 10 * MINUTE
_RIPEN_STEP, _ERASE_STEP = 25, 200  # each takes a few milliseconds, so no badge waits long
_UPGRADE_STEPS = 40  # for each tick: under a second, after which other commands can write
_BREATHER = 0.001  # between steps: a real pause lets a call take all its turns of the event loop


class Janitor:
    def __init__(self, store: Store, inbox: Inbox, clock: Clock, max_groups: int) -> None:
        self._store, self._inbox, self._clock = store, inbox, clock
        self._max_groups, self._tidied_at = max_groups, 0.0
        self._upgrade = store.filter.upgrade()

    async def run(self) -> None:
        while True:
            await self._clock.wait(_TICK)
            for _ in self.chores():
                await asyncio.sleep(_BREATHER)

    def chores(self) -> Iterator[None]:
        """Do all that is due, pausing after each short step."""
        store, now = self._store, self._clock.now()
        while self._ripen(now):
            yield
        yield from islice(self._upgrade, _UPGRADE_STEPS)
        if store.log_holds_forgotten:
            store.flush_log()
        if 0 <= now - self._tidied_at < _TIDY_EVERY:
            return
        self._tidied_at = now
        for group in store.groups.all():
            self._bound(group, now)
            yield
        yield from self._forget_former_groups(now)
        yield from self._in_steps(lambda: self._erase_items(now))
        yield from self._in_steps(lambda: store.filter.prune(now - KEEP_TEXT))
        yield from self._in_steps(lambda: self._inbox.forget_old(_ERASE_STEP * 10))
        with store.transaction():
            store.throttles.drop_expired(now)
            store.sends.drop_before(now - MEMORY)
        store.flush_log()

    def _ripen(self, now: float) -> bool:
        try:
            return ripen(self._store, now, _RIPEN_STEP)
        except Exception as error:
            skip_or_raise(error, "learning from a few messages")
        with self._store.transaction():
            for item in self._store.items.ripe(now, _RIPEN_STEP):
                self._store.items.update(item, ripe_at=None)
        return True

    def _erase_items(self, now: float) -> bool:
        """Erase some items whose time is up. True while there may be more."""
        items = self._store.items
        due = items.overdue(now, _ERASE_STEP)
        for item in due:
            if item.announced_at and item.digest:
                blank = {"text": "", "media": "", "signals": "", "sender_name": "", "digest": 0}
                shown = {"edited_text": None, "edited_digest": item.shown_digest}
                items.update(item, **blank, **shown, stems=b"", flag="", erase_at=now + KEEP_BADGED)
            else:
                items.remove(item)
        return len(due) == _ERASE_STEP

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
            store.restrictions.drop_unused(group.id, now - KEEP_TEXT)

    def _forget_former_groups(self, now: float) -> Iterator[None]:
        """Those without labels go when their text does, or sooner if many others have left."""
        store = self._store
        former = [(group.left_at, group.id) for group in store.groups.all() if group.left_at]
        room = self._max_groups
        for left_at, chat_id in sorted(former, reverse=True):
            with store.transaction():
                group, labels = store.groups.get(chat_id), store.filter.tally(chat_id)
                if group and group.left_at == left_at and not labels.spam + labels.ham:
                    room -= 1
                    if room < 0 or left_at < now - KEEP_TEXT:
                        store.forget(chat_id)
            yield
