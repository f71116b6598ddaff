"""Who labelled what in each group, with all that is needed to take it back."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlite_utils import Database

from bot.base import Json
from bot.store.admins import Admin
from bot.store.message import Decision, Flag, StoredMessage


class Talk(NamedTuple):
    """What a message had taught as ordinary talk, or when it was going to."""

    stored_id: int
    learn_at: float | None
    observation: int | None


class Effects(NamedTuple):
    """What a label changed besides the filter's counts. It is stored as JSON."""

    flag: str = Flag.NONE  # the message's flag and decision before the label
    decision: str = Decision.NONE
    record: Json | None = None  # the sender's record, while this label keeps it wiped
    talk: Sequence[Talk] = ()  # taken back from the sender's messages and from the copies
    reflagged: Sequence[tuple[int, str]] = ()  # other messages, each with the flag that it had
    deleted: Sequence[tuple[int, str]] = ()  # the same, of those that are gone from the chat
    offered: Sequence[int] = ()  # the messages that one more tap deletes
    banned: bool = False

    @property
    def size(self) -> int:
        """How many changes to other messages there are to put back."""
        return len(self.talk) + len(self.reflagged) + len(self.deleted)


class LabelRecord(NamedTuple):
    id: int
    chat_id: int
    stored_id: int
    admin_id: int
    admin_name: str
    spam: bool
    label_id: int  # the filter's
    at: float
    effects: Effects


class LabelRecords:
    def __init__(self, db: Database) -> None:
        self._sql, self._table = db.conn.execute, db.table("label_records")

    def add(
        self, stored: StoredMessage, admin: Admin, label_id: int, at: float, effects: Effects
    ) -> LabelRecord:
        what = {"chat_id": stored.chat_id, "stored_id": stored.id, "label_id": label_id}
        who = {"admin_id": admin.id, "admin_name": admin.name, "at": at}
        spam = stored.decision is Decision.SPAM
        self._table.insert({**what, **who, "spam": spam, "effects": effects._asdict()})
        return _parse(self._table.get(self._table.last_rowid or 0))

    def reread(self, record: LabelRecord) -> LabelRecord:
        """The record as it is now. Taking back one label can hand its effects to another."""
        return _parse(self._table.get(record.id))

    def amend(self, record: LabelRecord, /, **changes: Any) -> None:
        """Change a record's effects, starting from how they are stored."""
        self._table.update(record.id, {"effects": self.reread(record).effects._asdict() | changes})

    def remove(self, record: LabelRecord) -> None:
        self._table.delete_where("id = ?", [record.id])

    def latest(self, chat_id: int, limit: int | None = None, **values: int) -> list[LabelRecord]:
        """A group's records whose columns have these values, newest first."""
        values["chat_id"] = chat_id
        where = " AND ".join(f"{name} = :{name}" for name in values)
        return list(map(_parse, self._table.rows_where(where, values, "id DESC", limit=limit)))

    def last(self, chat_id: int, **values: int) -> LabelRecord | None:
        return next(iter(self.latest(chat_id, 1, **values)), None)

    def later_against(self, record: LabelRecord, sender_id: int) -> LabelRecord | None:
        """The first spam label after this one that still stands against a sender."""
        (first,) = self._sql(
            "SELECT min(labels.id) FROM messages JOIN label_records AS labels"
            " ON stored_id = messages.id WHERE messages.chat_id = ? AND sender_id = ?"
            " AND labels.id > ? AND json_extract(effects, '$.record') NOT NULL",
            (record.chat_id, sender_id, record.id),
        ).fetchone()
        return self.last(record.chat_id, id=first) if first else None

    def count(self, chat_id: int) -> int:
        return self._table.count_where("chat_id = ?", [chat_id])

    def by_admin(self, chat_id: int) -> list[tuple[int, str, int, int]]:
        """Each admin's id, name, and number of spam and of ham labels, busiest first."""
        return self._sql(
            "SELECT admin_id, max(admin_name), sum(spam), sum(NOT spam) FROM label_records"
            " WHERE chat_id = ? GROUP BY admin_id ORDER BY count(*) DESC",
            (chat_id,),
        ).fetchall()


def _parse(row: Json) -> LabelRecord:
    effects = Effects(**json.loads(row.pop("effects")))
    return LabelRecord(**row, effects=effects._replace(talk=[Talk(*each) for each in effects.talk]))
