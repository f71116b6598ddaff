"""Stores each update before Telegram is told that it arrived, then handles it exactly once."""

import asyncio
import json
import time
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass

from bot.base.clock import DAY, HOUR, Clock
from bot.base.faults import skip_or_raise
from bot.store import Store
from bot.transport.admin_lists import LookupNeeded, Lookups
from bot.transport.api import Json

_BATCH_SECONDS = 0.02  # updates share a commit for this long; then sends and polls get a turn
_BACKLOG = 300  # past this many, further updates wait at Telegram
_REMEMBER = DAY + HOUR  # Telegram delivers nothing again after a day


@dataclass(frozen=True, slots=True)
class _Entry:
    update: Json
    received_at: float  # in the clock's steady time


def is_update(value: object) -> bool:
    """Whether it has an id. Whatever else is wrong with it shows when it is handled."""
    update_id = value.get("update_id") if isinstance(value, dict) else None
    return isinstance(update_id, int) and 0 <= update_id < 2**63


class Inbox:
    def __init__(
        self, store: Store, lookups: Lookups, clock: Clock, handle: Callable[[Json, float], None]
    ) -> None:
        self._store, self._lookups, self._clock, self._handle = store, lookups, clock, handle
        self._sql = store.db.conn.execute
        left = self._sql("SELECT body FROM inbox ORDER BY received_at, update_id")
        self._ready = deque(_Entry(json.loads(body), clock.steady()) for (body,) in left)
        # Stored times never go back, even if the clock does, so that a restart keeps the order.
        (self._latest,) = self._sql("SELECT coalesce(max(received_at), 0) FROM inbox").fetchone()
        self._parked: defaultdict[int, list[_Entry]] = defaultdict(list)  # by the awaited look-up
        self._held: dict[object, int] = {}  # chats whose updates queue behind a parked one
        self._arrived = asyncio.Event()
        self.has_room = asyncio.Event()
        self.heard_at = clock.steady()

    def accept(self, updates: list[Json]) -> None:
        """Put updates on disk. Once this returns, they may be confirmed to Telegram."""
        self.heard_at, now = self._clock.steady(), self._clock.now()
        self._latest = max(self._latest, now)
        with self._store.durable_transaction():
            new = [_Entry(each, self.heard_at) for each in updates if self._store_if_new(each, now)]
        self._ready += new
        self._arrived.set()
        if len(self._ready) > _BACKLOG:
            self.has_room.clear()

    def _store_if_new(self, update: Json, now: float) -> bool:
        key = (update["update_id"], now)
        if not self._sql("INSERT OR IGNORE INTO seen_updates VALUES (?, ?)", key).rowcount:
            return False
        row = (update["update_id"], self._latest, json.dumps(update))
        self._sql("INSERT OR IGNORE INTO inbox VALUES (?, ?, ?)", row)
        return True

    def release(self, chat_id: int) -> None:
        """Try again the updates that waited for this chat's admins."""
        self._ready.extendleft(reversed(self._parked.pop(chat_id, [])))
        self._held = {chat: awaited for chat, awaited in self._held.items() if awaited != chat_id}
        self._arrived.set()

    async def run(self) -> None:
        while True:
            while self._ready:
                self._handle_batch()
                if len(self._ready) <= _BACKLOG:
                    self.has_room.set()
                await asyncio.sleep(0)
            self.has_room.set()
            self._arrived.clear()
            await self._arrived.wait()

    def _handle_batch(self) -> None:
        deadline = time.monotonic() + _BATCH_SECONDS
        with self._store.transaction():
            while self._ready and time.monotonic() < deadline:
                entry = self._ready.popleft()
                if self._held and (awaited := self._held.get(_chat_of(entry.update))):
                    self._parked[awaited].append(entry)
                else:
                    self._handle_one(entry)

    def _handle_one(self, entry: _Entry) -> None:
        """All that an update changes commits together with the mark that it is done."""
        update_id = entry.update["update_id"]
        try:
            with self._store.transaction():
                self._handle(entry.update, entry.received_at)
        except LookupNeeded as needed:
            self._parked[needed.chat_id].append(entry)
            if needed.chat_id not in self._lookups.overdue:
                self._held[_chat_of(entry.update)] = needed.chat_id
            return
        except Exception as error:
            skip_or_raise(error, f"update {update_id}")
        self._sql("DELETE FROM inbox WHERE update_id = ?", (update_id,))

    def forget_old(self, limit: int) -> bool:
        """Forget the ids of some old updates. True while there may be more."""
        oldest = self._sql(
            "DELETE FROM seen_updates WHERE update_id IN"
            " (SELECT update_id FROM seen_updates WHERE at < ? LIMIT ?)",
            (self._clock.now() - _REMEMBER, limit),
        )
        return oldest.rowcount == limit


def _chat_of(update: Json) -> object:
    match next((value for value in update.values() if isinstance(value, dict)), None):
        case {"chat": {"id": int(chat_id)}} | {"message": {"chat": {"id": int(chat_id)}}}:
            return chat_id
        case _:
            return None
