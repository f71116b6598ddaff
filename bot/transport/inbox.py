"""Stores each update before Telegram is told that it arrived, then handles it exactly once."""

import asyncio
import json
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from bot.base import Json, metrics
from bot.base.clock import DAY, HOUR, Clock
from bot.base.errors import skip_or_raise
from bot.store import Store
from bot.transport.jobs import Event, Jobs
from model import in_steps

_BACKLOG = 300  # when this many are unhandled, further updates wait at Telegram
_REMEMBER = DAY + HOUR  # Telegram delivers nothing again after a day


class _Entry(NamedTuple):
    update: Json
    received_at: float  # in the clock's steady time


def is_update(value: object) -> bool:
    """Whether it has an id. Whatever else is wrong with it shows when it is handled."""
    update_id = value.get("update_id") if isinstance(value, dict) else None
    return isinstance(update_id, int) and 0 <= update_id < 2**63


class Inbox:
    def __init__(
        self,
        store: Store,
        jobs: Jobs,
        clock: Clock,
        on_update: Callable[[Json, float], None],
        on_event: Callable[[Event], None],
    ) -> None:
        self._store, self._jobs, self._clock = store, jobs, clock
        self._on_update, self._on_event, self._sql = on_update, on_event, store.db.conn.execute
        left = self._sql("SELECT body FROM inbox ORDER BY received_at, update_id")
        self._ready = deque(_Entry(json.loads(body), clock.steady()) for (body,) in left)
        # Stored times never go back, even if the clock does, so that a restart keeps the order.
        (self._latest,) = self._sql("SELECT coalesce(max(received_at), 0) FROM inbox").fetchone()
        self._held: dict[int, list[_Entry]] = defaultdict(list)  # by chat, behind one of its jobs
        self._arrived = asyncio.Event()
        self.has_room = asyncio.Event()  # set while the backlog is short enough to accept more
        self.heard_at = clock.steady()

    @property
    def busy(self) -> bool:
        """Whether there is something to handle now. Updates that wait behind a job are not."""
        return bool(self._jobs.events or self._ready)

    def accept(self, updates: list[Json]) -> None:
        """Put updates on disk. Once this returns, they may be confirmed to Telegram."""
        self.heard_at, now = self._clock.steady(), self._clock.now()
        self._latest = max(self._latest, now)
        with self._store.durable_transaction():
            new = [_Entry(each, self.heard_at) for each in updates if self._store_if_new(each, now)]
        self._ready += new
        metrics.UPDATES.inc(len(new))
        self._arrived.set()
        if len(self._ready) > _BACKLOG:
            self.has_room.clear()

    def _store_if_new(self, update: Json, now: float) -> bool:
        sql = "INSERT OR IGNORE INTO seen_updates (update_id, at) VALUES (?, ?)"
        if new := bool(self._sql(sql, (update["update_id"], now)).rowcount):
            sql = "INSERT OR IGNORE INTO inbox (update_id, received_at, body) VALUES (?, ?, ?)"
            self._sql(sql, (update["update_id"], self._latest, json.dumps(update)))
        return new

    def resume(self) -> None:
        """Jobs have events to handle, and the updates that waited behind them can go on."""
        for chat_id in self._held.keys() - self._jobs.held_chats:
            self._ready.extendleft(reversed(self._held.pop(chat_id)))
        self._arrived.set()

    async def run(self) -> None:
        """Handle updates in short steps, each with one commit. Sends and polls run in between."""
        self._jobs.start_added()
        while True:
            if self.busy:
                next(in_steps(self._store.db.conn, self._handle_all()))
            if len(self._ready) <= _BACKLOG:
                self.has_room.set()
            self._arrived.clear()
            await (asyncio.sleep(0) if self.busy else self._arrived.wait())

    def _handle_all(self) -> Iterator[None]:
        """Events go first, as each is the rest of an earlier update."""
        while self.busy:
            if self._jobs.events:
                event = self._jobs.finish_next()
                self._attempt(partial(self._on_event, event), f"event {event.job.event}")
            else:
                self._handle_or_hold(self._ready.popleft())
            yield

    def _handle_or_hold(self, entry: _Entry) -> None:
        held_chats, update_id = self._jobs.held_chats, entry.update["update_id"]
        if held_chats and (chat_id := _chat_of(entry.update)) in held_chats:
            self._held[chat_id].append(entry)
        else:
            self._sql("DELETE FROM inbox WHERE update_id = ?", (update_id,))
            self._attempt(partial(self._on_update, *entry), f"update {update_id}")
            metrics.UPDATE_TIME.observe(self._clock.steady() - entry.received_at)

    def _attempt(self, handle: Callable[[], None], what: str) -> None:
        """Run a handler. If it fails, its changes are undone and its jobs never start."""
        try:
            with self._store.transaction():
                handle()
        except Exception as error:
            skip_or_raise(error, what)
            self._jobs.added.clear()
        self._jobs.start_added()

    def forget_old(self, limit: int) -> bool:
        """Forget the ids of some old updates. True while there may be more."""
        oldest = self._sql(
            "DELETE FROM seen_updates WHERE update_id IN"
            " (SELECT update_id FROM seen_updates WHERE at < ? LIMIT ?)",
            (self._clock.now() - _REMEMBER, limit),
        )
        return oldest.rowcount == limit


def _chat_of(update: Json) -> int:
    match next((value for value in update.values() if isinstance(value, dict)), None):
        case {"chat": {"id": int(chat_id)}} | {"message": {"chat": {"id": int(chat_id)}}}:
            return chat_id
        case _:
            return 0
