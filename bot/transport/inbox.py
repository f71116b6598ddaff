"""Stores each update before Telegram is told that it arrived, then handles it exactly once."""

import asyncio
import json
import logging
import sqlite3
import time
import traceback
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bot.api import Json
from bot.clock import DAY, HOUR, Clock
from bot.lookups import LookupNeeded, Lookups
from bot.store import Store

log = logging.getLogger(__name__)

_BATCH_SECONDS = 0.02  # updates share a commit for this long; then sends and polls get a turn
_BACKLOG = 300  # past this many, further updates wait at Telegram
_REMEMBER = DAY + HOUR  # Telegram delivers nothing again after a day


@dataclass(frozen=True, slots=True)
class _Entry:
    update: Json
    received_at: float


class Inbox:
    def __init__(
        self, store: Store, lookups: Lookups, clock: Clock, handle: Callable[[Json, float], None]
    ) -> None:
        self._store, self._lookups, self._clock, self._handle = store, lookups, clock, handle
        self._sql = store.db.conn.execute
        left = self._sql("SELECT body FROM inbox WHERE body NOT NULL ORDER BY received_at, rowid")
        self._ready = deque(_Entry(json.loads(body), clock.now()) for (body,) in left)
        self._parked: defaultdict[int, list[_Entry]] = defaultdict(list)  # by the awaited look-up
        self._held: dict[object, int] = {}  # chats whose updates queue behind a parked one
        self._arrived = asyncio.Event()
        self.has_room = asyncio.Event()

    def accept(self, updates: list[Json]) -> None:
        """Put updates on disk. Once this returns, they may be confirmed to Telegram."""
        now = self._clock.now()
        with self._store.durable_transaction():
            new = [
                _Entry(update, now)
                for update in updates
                if self._sql(
                    "INSERT OR IGNORE INTO inbox VALUES (?, ?, ?)",
                    (update["update_id"], now, json.dumps(update)),
                ).rowcount
            ]
        self._ready += new
        self._arrived.set()
        if len(self._ready) > _BACKLOG:
            self.has_room.clear()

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
            if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
                raise  # a full disk or a damaged file: the update stays for the next start
            log.error("Skipped update %d: %s", update_id, _whereabouts(error))
        self._sql("UPDATE inbox SET body = NULL WHERE update_id = ?", (update_id,))

    def forget_old(self, limit: int) -> bool:
        """Forget the ids of some long-finished updates. True while there may be more."""
        oldest = self._sql(
            "DELETE FROM inbox WHERE update_id IN (SELECT update_id FROM inbox"
            " WHERE body IS NULL AND received_at < ? LIMIT ?)",
            (self._clock.now() - _REMEMBER, limit),
        )
        return oldest.rowcount == limit


def _chat_of(update: Json) -> object:
    match next((value for value in update.values() if isinstance(value, dict)), None):
        case {"chat": {"id": int(chat_id)}} | {"message": {"chat": {"id": int(chat_id)}}}:
            return chat_id
        case _:
            return None


def _whereabouts(error: Exception) -> str:
    """An error's kind and place. Its message is left out, as it may quote someone's text."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {frame.name} ({Path(frame.filename).name}:{frame.lineno})"
