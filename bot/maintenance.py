"""The work that no update asks for: learning from ordinary talk, upgrading, and erasing."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from bot.base.clock import MINUTE, Clock, Rest, day_of
from bot.base.errors import skip_or_raise
from bot.moderation import talk
from bot.store import Store
from bot.store.message import KEEP_TEXT
from bot.transport.inbox import Inbox
from bot.transport.outbox import Outbox
from model import in_steps

MAX_RECENT = 20_000  # unlabelled messages kept for one group
MAX_MEMBERS = 50_000  # senders' records kept for one group
KEEP_RECORD_DAYS = 180  # since a sender last added to it

_TICK = 2  # seconds between two rounds
_TIDY_EVERY = 10 * MINUTE
_STEP = 0.001  # seconds after which a step takes on no more work, so that no badge waits long
_BREATHER = 0.001  # seconds after each step. With 0, a call to Telegram would advance only a bit
_LEARN_AT_ONCE, _ERASE_AT_ONCE = 40, 200  # messages, which take about one step
_SORTED_AT_ONCE = 4000  # due messages, by their group
_UPGRADE_STEPS = 40  # in one round: under a second, after which other commands can write


class Maintenance:
    def __init__(
        self, store: Store, inbox: Inbox, outbox: Outbox, clock: Clock, max_groups: int
    ) -> None:
        self._store, self._inbox, self._outbox = store, inbox, outbox
        self._clock, self._max_groups = clock, max_groups
        self._rest, self._upgrade, self._tidied_at = Rest(clock), store.filter.upgrade(), 0.0

    @property
    def busy(self) -> bool:
        return not self._rest.remaining

    async def run(self) -> None:
        while True:
            await self._rest.take(_TICK)
            for _ in self.steps():
                await asyncio.sleep(_BREATHER)

    def steps(self) -> Iterator[None]:
        """Do all that is due, pausing after each short transaction."""
        store, now = self._store, self._clock.now()
        if store.messages.due_for_learning(now, 1):
            yield from in_steps(store.db.conn, self._learn(now), _STEP)
        yield from islice(self._upgrade, _UPGRADE_STEPS)
        if store.log_holds_forgotten:
            store.flush_log()
        if not 0 <= now - self._tidied_at < _TIDY_EVERY:
            self._tidied_at = now
            yield from in_steps(store.db.conn, self._tidy(now), _STEP)
            store.flush_log()

    def _learn(self, now: float) -> Iterator[None]:
        """A group's messages are learned together, which is much quicker than each by itself."""
        while due := self._store.messages.due_for_learning(now, _SORTED_AT_ONCE):
            by_chat: dict[int, list[int]] = defaultdict(list)
            for chat_id, stored_id in due:
                by_chat[chat_id].append(stored_id)
            for chat_id, ids in by_chat.items():
                for start in range(0, len(ids), _LEARN_AT_ONCE):
                    self._learn_some(chat_id, ids[start : start + _LEARN_AT_ONCE], now)
                    yield

    def _learn_some(self, chat_id: int, ids: list[int], now: float) -> None:
        store = self._store
        found = store.messages.get_all(chat_id, ids)  # any may have been challenged since
        due = [it for it in found if it.learn_at is not None and it.learn_at <= now]
        try:
            with store.transaction():
                talk.learn_from(store, due)
        except Exception as error:
            skip_or_raise(error, "learning from a few messages")
            for stored in due:
                store.messages.set_talk(stored)

    def _tidy(self, now: float) -> Iterator[None]:
        """Apply the limits of docs/privacy.md."""
        store = self._store
        for group in store.groups.all():
            store.messages.trim(group.id, MAX_RECENT)
            store.members.drop_idle(group.id, day_of(now) - KEEP_RECORD_DAYS, MAX_MEMBERS)
            store.restrictions.drop_unused(group.id, now - KEEP_TEXT)
            yield
        yield from self._forget_former_groups(now)
        while due := store.messages.due_for_erasing(now, _ERASE_AT_ONCE):
            for stored in due:
                store.messages.erase(stored, now)
            yield
        while store.filter.prune(now - KEEP_TEXT):
            yield
        while self._inbox.forget_old(10 * _ERASE_AT_ONCE):
            yield
        store.throttles.drop_expired(now)
        self._outbox.forget_old_sends()

    def _forget_former_groups(self, now: float) -> Iterator[None]:
        """Those without labels go when their text does, or sooner if many others have left."""
        store, room = self._store, self._max_groups
        former = [(group.left_at, group.id) for group in store.groups.all() if group.left_at]
        for left_at, chat_id in sorted(former, reverse=True):
            group, labels = store.groups.get(chat_id), store.filter.tally(chat_id)
            if group and group.left_at == left_at and not labels.spam + labels.ham:
                room -= 1
                if room < 0 or left_at < now - KEEP_TEXT:
                    store.forget(chat_id)
            yield
