"""The outbox as the sender reads it: what is next, and what is done.

Each query on the way of a call goes through an index, so it costs no more in a full outbox.
"""

import json
from math import inf
from typing import NamedTuple

from sqlite_utils import Database
from telegram.constants import BulkRequestLimit

from bot.base import Json

ChatLane = tuple[int, str]  # a chat's id, and one of its lanes


class Call(NamedTuple):
    id: int
    chat_id: int
    lane: str
    method: str
    params: str
    bot_message_id: int | None
    urgent: bool

    @property
    def arguments(self) -> Json:
        return dict(json.loads(self.params))


_SELECT = f"SELECT {', '.join(Call._fields)} FROM outbox WHERE chat_id = ? AND lane = ?"


class Calls:
    def __init__(self, db: Database) -> None:
        self._sql, self._last_seen = db.conn.execute, 0

    def lanes_with_news(self) -> set[ChatLane]:
        """The lanes that have gained a call, from any process, since this was last asked."""
        sql = "SELECT id, chat_id, lane FROM outbox WHERE id > ? ORDER BY id"
        if rows := self._sql(sql, (self._last_seen,)).fetchall():
            self._last_seen = rows[-1][0]
        return {(chat_id, lane) for _, chat_id, lane in rows}

    def head(self, lane: ChatLane, now: float) -> Call | None:
        """The lane's next call among those that are due, urgent ones first."""
        sql = f"{_SELECT} AND due_at <= ? ORDER BY urgent DESC, id LIMIT 1"
        row = self._sql(sql, (*lane, now)).fetchone()
        return Call(*row) if row else None

    def first_due(self, lane: ChatLane) -> float | None:
        sql = "SELECT min(due_at) FROM outbox WHERE chat_id = ? AND lane = ?"
        moment: float | None = self._sql(sql, lane).fetchone()[0]
        return moment

    def batch(self, head: Call) -> list[Call]:
        """The calls that go out with this one: deletions travel a hundred at a time."""
        if head.method != "deleteMessages":
            return [head]
        rows = self._sql(
            f"{_SELECT} AND method = ? ORDER BY urgent DESC, id LIMIT ?",
            (head.chat_id, head.lane, head.method, BulkRequestLimit.MAX_LIMIT),
        )
        return [Call(*row) for row in rows]

    def split(self, batch: list[Call]) -> None:
        """Have each deletion tried alone: one that Telegram refuses fails its whole batch."""
        for call in batch:
            self._sql("UPDATE outbox SET method = 'deleteMessage' WHERE id = ?", (call.id,))

    def finish(self, batch: list[Call]) -> None:
        for call in batch:  # an edit that was revised on its way is still owed
            self._sql("DELETE FROM outbox WHERE id = ? AND params = ?", (call.id, call.params))

    def any_stale(self, now: float) -> bool:
        return bool(self._sql("SELECT 1 FROM outbox WHERE stale_at <= ?", (now,)).fetchone())

    def drop_stale(self, now: float) -> None:
        self._sql("DELETE FROM outbox WHERE stale_at <= ?", (now,))

    def next_due(self) -> float:
        return float(self._sql("SELECT coalesce(min(due_at), ?) FROM outbox", (inf,)).fetchone()[0])

    def note_send(self, chat_id: int, now: float) -> None:
        """Remember when the bot sent or edited, so that a restart keeps to Telegram's pace."""
        self._sql("INSERT INTO sends (chat_id, at) VALUES (?, ?)", (chat_id, now))

    def sends(self, start: float, end: float) -> list[tuple[int, float]]:
        """Each send's chat and time, oldest first."""
        sql = "SELECT chat_id, at FROM sends WHERE at BETWEEN ? AND ? ORDER BY at"
        return self._sql(sql, (start, end)).fetchall()

    def forget_sends(self, before: float) -> None:
        self._sql("DELETE FROM sends WHERE at < ?", (before,))

    def rewind(self, now: float, set_back_by: float) -> None:
        """Make every call due, and leave no message of the bot's more than its lifetime."""
        self._sql(
            "UPDATE outbox SET due_at = ?1, stale_at = stale_at - due_at + ?1 WHERE due_at > ?1",
            (now,),
        )
        self._sql(
            "UPDATE bot_messages SET remove_at = min(remove_at - ?2, ?1 + lifetime)"
            " WHERE remove_at > ?1 + lifetime",
            (now, set_back_by),
        )
        self._last_seen = 0
