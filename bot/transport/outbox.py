"""The calls that the bot owes Telegram. Handlers add them, and the sender takes them out.

Each query on the way of a call goes through an index, so it costs no more in a full outbox.
"""

import asyncio
import json
from collections.abc import Iterable
from enum import StrEnum
from math import inf
from typing import Any, NamedTuple

from sqlite_utils import Database
from telegram.constants import BulkRequestLimit

from bot.base import Json
from bot.base.clock import HOUR, MINUTE, Clock

DELETE_WINDOW = 48 * HOUR  # Telegram deletes nothing older
_TAP_WINDOW = 150  # seconds that Telegram waits for the answer to a tap
SENDER = "sender_id"  # a deletion's parameter for the log alone: whose message it is

ChatLane = tuple[int, str]  # a chat's id, and one of its lanes


class Lane(StrEnum):
    """Each chat's lanes run side by side, and each keeps its own order."""

    TALK = "talk"  # sends and edits, which Telegram rations
    ACT = "act"  # deleting, muting, banning and leaving
    EXTRA = "extra"  # what can wait, and whose limits are unknown: probes, and clearing reactions
    ANSWER = "answer"  # answers to taps


class Call(NamedTuple):
    id: int
    chat_id: int
    lane: str
    method: str
    params: str  # as JSON
    bot_message_id: int | None
    urgent: bool


_SELECT = f"SELECT {', '.join(Call._fields)} FROM outbox WHERE chat_id = ? AND lane = ?"
_ADD = """INSERT INTO outbox (chat_id, lane, method, params, bot_message_id, urgent, due_at,
          stale_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""


class Outbox:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._sql, self._clock = db.conn.execute, clock
        self._last_seen_id = 0
        self.changed = asyncio.Event()

    def add(
        self,
        chat_id: int,
        lane: Lane,
        method: str,
        params: Json,
        *,
        within: float,
        delay: float = 0,
        bot_message_id: int | None = None,
        urgent: bool = False,
    ) -> None:
        """Owe a call. It is dropped if it cannot be made `within` that many seconds."""
        due, packed = self._clock.now() + delay, json.dumps(params)
        self._sql(_ADD, (chat_id, lane, method, packed, bot_message_id, urgent, due, due + within))
        self.changed.set()

    def act(self, chat_id: int, method: str, **params: Any) -> None:
        self.add(chat_id, Lane.ACT, method, params, within=DELETE_WINDOW)

    def delete(self, chat_id: int, message_ids: Iterable[int], **for_the_log: int) -> None:
        for message_id in message_ids:
            self.act(chat_id, "deleteMessages", message_id=message_id, **for_the_log)

    def answer(self, user_id: int, tap_id: str, text: str, *, alert: bool) -> None:
        """Answer a tap. Only whoever tapped sees the text."""
        params = {"callback_query_id": tap_id, "text": text, "show_alert": alert}
        self.add(user_id, Lane.ANSWER, "answerCallbackQuery", params, within=_TAP_WINDOW)

    def abandon(self, chat_id: int) -> None:
        """Owe a chat nothing more, not even the removal of the bot's messages there."""
        self._sql("DELETE FROM outbox WHERE chat_id = ?", (chat_id,))
        self._sql("DELETE FROM bot_messages WHERE chat_id = ?", (chat_id,))

    def lanes_with_new_calls(self) -> set[ChatLane]:
        """The lanes that have gained a call, from any process, since this was last asked."""
        sql = "SELECT id, chat_id, lane FROM outbox WHERE id > ? ORDER BY id"
        if rows := self._sql(sql, (self._last_seen_id,)).fetchall():
            self._last_seen_id = rows[-1][0]
        return {(chat_id, lane) for _, chat_id, lane in rows}

    def next_call(self, lane: ChatLane) -> Call | None:
        """The lane's next call among those that are due, urgent ones first."""
        sql = f"{_SELECT} AND due_at <= ? ORDER BY urgent DESC, id LIMIT 1"
        row = self._sql(sql, (*lane, self._clock.now())).fetchone()
        return Call(*row) if row else None

    def due_in(self, lane: ChatLane | None = None) -> float:
        """The seconds until the first call is due, in one lane or in any. Infinite if none is."""
        where = "WHERE chat_id = ? AND lane = ?" if lane else ""
        (due_at,) = self._sql(f"SELECT min(due_at) FROM outbox {where}", lane or ()).fetchone()
        return inf if due_at is None else float(due_at) - self._clock.now()

    def batch(self, call: Call) -> list[Call]:
        """The calls that go out as one with this call: deletions travel a hundred at a time."""
        if call.method != "deleteMessages":
            return [call]
        sql = f"{_SELECT} AND method = ? ORDER BY urgent DESC, id LIMIT ?"
        rows = self._sql(sql, (call.chat_id, call.lane, call.method, BulkRequestLimit.MAX_LIMIT))
        return [Call(*row) for row in rows]

    def split(self, batch: list[Call]) -> None:
        """Have each deletion tried alone: one that Telegram refuses fails its whole batch."""
        for call in batch:
            self._sql("UPDATE outbox SET method = 'deleteMessage' WHERE id = ?", (call.id,))

    def finish(self, batch: list[Call]) -> None:
        """Owe these calls no more. An edit whose text changed on its way is still owed."""
        for call in batch:
            self._sql("DELETE FROM outbox WHERE id = ? AND params = ?", (call.id, call.params))

    def any_stale(self) -> bool:
        sql = "SELECT 1 FROM outbox WHERE stale_at <= ?"
        return bool(self._sql(sql, (self._clock.now(),)).fetchone())

    def drop_stale(self) -> None:
        self._sql("DELETE FROM outbox WHERE stale_at <= ?", (self._clock.now(),))

    def note_send(self, chat_id: int) -> None:
        """Remember when the bot sent or edited, so that a restart keeps to Telegram's pace."""
        self._sql("INSERT INTO sends (chat_id, at) VALUES (?, ?)", (chat_id, self._clock.now()))

    def recent_sends(self) -> list[tuple[int, float]]:
        """The chat and the age of each send in the last minute, oldest first."""
        sql = "SELECT chat_id, ? - at AS age FROM sends WHERE age BETWEEN 0 AND ? ORDER BY at"
        return self._sql(sql, (self._clock.now(), MINUTE)).fetchall()

    def forget_old_sends(self) -> None:
        self._sql("DELETE FROM sends WHERE at < ?", (self._clock.now() - MINUTE,))

    def rewind(self, set_back_by: float) -> None:
        """The clock went back: make every call due, and let no message outstay its lifetime."""
        now, self._last_seen_id = self._clock.now(), 0
        self._sql(
            "UPDATE outbox SET due_at = ?1, stale_at = stale_at - due_at + ?1 WHERE due_at > ?1",
            (now,),
        )
        self._sql(
            "UPDATE bot_messages SET remove_at = min(remove_at - ?2, ?1 + lifetime)"
            " WHERE remove_at > ?1 + lifetime",
            (now, set_back_by),
        )
