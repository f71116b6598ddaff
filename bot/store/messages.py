"""Finding stored messages: the recent ones, and those with a label."""

import json
from collections.abc import Iterable
from functools import cache

from sqlite_utils import Database

from bot.reading.message import Message
from bot.store.message import Decision, Flag, Penalty, StoredMessage

Found = list[StoredMessage]

AMONG = "IN (SELECT value FROM json_each(?))"  # takes any number of ids, as one JSON array
_SELECT = f"SELECT {', '.join(StoredMessage._fields)} FROM messages WHERE"


@cache
def _as_enums(flag: str, decision: str, penalty: str) -> tuple[Flag, Decision, Penalty]:
    return Flag(flag), Decision(decision), Penalty(penalty)


class MessageQueries:
    def __init__(self, db: Database) -> None:
        self._sql = db.conn.execute

    def _where(self, clause: str, *values: object) -> Found:
        return [
            StoredMessage._make(row[:-3] + _as_enums(*row[-3:]))
            for row in self._sql(f"{_SELECT} {clause}", values)
        ]

    def _first(self, clause: str, *values: object) -> StoredMessage | None:
        return next(iter(self._where(f"{clause} LIMIT 1", *values)), None)

    def get(self, chat_id: int, stored_id: int) -> StoredMessage | None:
        return self._first("id = ? AND chat_id = ?", stored_id, chat_id)

    def get_all(self, chat_id: int, ids: Iterable[int]) -> Found:
        """Those of these messages that are still stored."""
        # The plus keeps SQLite from going through the chat's index, and so all of its messages.
        return self._where(f"id {AMONG} AND +chat_id = ?", json.dumps(list(ids)), chat_id)

    def reread(self, messages: Found) -> Found:
        """The same messages of one chat, in the same order, as they are now."""
        found = self.get_all(messages[0].chat_id, (it.id for it in messages)) if messages else []
        by_id = {stored.id: stored for stored in found}
        return [by_id.get(stored.id, stored) for stored in messages]

    def find(self, message: Message) -> StoredMessage | None:
        """What is stored for a message, or for the album that it is a part of."""
        if message.album:
            return self._first("chat_id = ? AND album = ?", message.chat_id, message.album)
        return self._first("chat_id = ? AND message_id = ?", message.chat_id, message.id)

    def telegram_ids(self, stored: StoredMessage) -> list[int]:
        """Its own id in the chat, and those of the rest of its album."""
        if stored.message_id is None:
            return []
        parts = self._sql("SELECT message_id FROM album_parts WHERE stored_id = ?", (stored.id,))
        return sorted({stored.message_id, *(message_id for (message_id,) in parts)})

    def recent(self, chat_id: int, since: float, limit: int) -> Found:
        """The latest messages that still have their content, oldest first."""
        clause = "chat_id = ? AND message_id NOT NULL ORDER BY message_id DESC LIMIT ?"
        latest = reversed(self._where(clause, chat_id, limit))
        return [stored for stored in latest if stored.seen_at >= since and stored.fingerprint]

    def of_sender(self, stored: StoredMessage) -> Found:
        """The messages of this one's sender, latest first."""
        clause = "chat_id = ? AND sender_id = ? ORDER BY id DESC"
        return self._where(clause, stored.chat_id, stored.sender_id)

    def earlier_of_sender(self, stored: StoredMessage, limit: int) -> Found:
        clause = "chat_id = ? AND sender_id = ? AND id < ? ORDER BY id DESC LIMIT ?"
        return self._where(clause, stored.chat_id, stored.sender_id, stored.id, limit)

    def is_a_repeat(self, stored: StoredMessage) -> bool:
        """Whether an earlier message had the same content."""
        sql = """SELECT 1 FROM messages
                 WHERE chat_id = ? AND fingerprint = ? AND fingerprint != 0 AND id < ?"""
        return bool(self._sql(sql, (stored.chat_id, stored.fingerprint, stored.id)).fetchone())

    def recent_of(self, chat_id: int, sender_id: int, since: float) -> Found:
        """A sender's latest messages that still have their content."""
        clause = "chat_id = ? AND sender_id = ? AND sent_at >= ? AND fingerprint != 0"
        return self._where(f"{clause} ORDER BY id DESC LIMIT 500", chat_id, sender_id, since)

    def with_fingerprint(self, chat_id: int, fingerprint: int) -> Found:
        """The latest messages with this content."""
        clause = "chat_id = ? AND fingerprint = ? AND fingerprint != 0 ORDER BY id DESC LIMIT 500"
        return self._where(clause, chat_id, fingerprint)

    def unflagged_of(self, chat_id: int, sender_ids: Iterable[int]) -> Found:
        """These senders' messages that wait for no admin, each sender's oldest first."""
        clause = f"chat_id = ? AND sender_id {AMONG} AND flag = ''"
        return self._where(clause, chat_id, json.dumps(list(sender_ids)))

    def repeats(self, stored: StoredMessage) -> Found:
        """The other messages with the same content, oldest first."""
        clause = "chat_id = ? AND fingerprint = ? AND fingerprint != 0 AND id != ? ORDER BY id"
        return self._where(clause, stored.chat_id, stored.fingerprint, stored.id)

    def repeats_by_newcomers(self, stored: StoredMessage, since: float, limit: int) -> Found:
        """The latest others with the same content that came from no regular and no admin."""
        clause = (
            "chat_id = ? AND fingerprint = ? AND fingerprint != 0 AND id != ?"
            " AND seen_at > ? AND checked AND NOT regular ORDER BY id DESC LIMIT ?"
        )
        return self._where(clause, stored.chat_id, stored.fingerprint, stored.id, since, limit)

    def has_spam(self, chat_id: int, sender_id: int) -> bool:
        """Whether an admin has decided that a message of this sender's is spam."""
        sql = "SELECT 1 FROM messages WHERE chat_id = ? AND sender_id = ? AND decision = 'spam'"
        return self._sql(sql, (chat_id, sender_id)).fetchone() is not None

    def penalised(self, chat_id: int, sender_id: int) -> Found:
        return self._where("chat_id = ? AND sender_id = ? AND penalty != ''", chat_id, sender_id)

    def is_topic_deleted(self, chat_id: int, thread_id: int) -> bool:
        start = self._first("chat_id = ? AND message_id = ?", chat_id, thread_id)
        return start is not None and start.opens_a_topic and bool(start.deleted)

    def labelled(self, chat_id: int, limit: int) -> Found:
        """The messages with the group's latest labels, latest first."""
        latest = "SELECT stored_id FROM label_records WHERE chat_id = ? ORDER BY id DESC LIMIT ?"
        return self._where(f"id IN ({latest}) ORDER BY id DESC", chat_id, limit)

    def one_writer_topics(self, chat_id: int) -> set[int]:
        """The topics whose start is stored, and in which no message of anyone else's is left."""
        rows = self._sql(
            "SELECT thread_id FROM messages WHERE chat_id = ? AND thread_id NOT NULL"
            " AND (message_id = thread_id OR NOT deleted) GROUP BY thread_id"
            " HAVING max(message_id = thread_id) AND count(DISTINCT sender_id) = 1",
            (chat_id,),
        )
        return {thread_id for (thread_id,) in rows}

    def flagged(self, chat_id: int, limit: int = -1) -> Found:
        """The messages that wait for an admin, latest first."""
        return self._where("chat_id = ? AND flag != '' ORDER BY id DESC LIMIT ?", chat_id, limit)

    def in_wave(self, chat_id: int, wave: int, limit: int) -> Found:
        """A wave's undecided messages, oldest first."""
        clause = (
            "chat_id = ? AND flag != '' AND flag = 'suspected' AND wave = ? ORDER BY id LIMIT ?"
        )
        return self._where(clause, chat_id, wave, limit)

    def announced(self, chat_id: int, since: float, until: float, limit: int) -> Found:
        """The messages badged in that time that still wait or were part of a wave, latest first."""
        clause = (
            "chat_id = ? AND announced_at BETWEEN ? AND ? AND (flag = 'suspected' OR wave NOT NULL)"
            " ORDER BY announced_at DESC, wave_size DESC LIMIT ?"
        )
        return self._where(clause, chat_id, since, until, limit)

    def due_for_learning(self, now: float, limit: int) -> list[tuple[int, int]]:
        """The chat's id and the id of each, those that have waited longest first."""
        sql = "SELECT chat_id, id FROM messages WHERE learn_at <= ? ORDER BY learn_at LIMIT ?"
        return self._sql(sql, (now, limit)).fetchall()

    def due_for_erasing(self, now: float, limit: int) -> Found:
        return self._where("erase_at <= ? LIMIT ?", now, limit)
