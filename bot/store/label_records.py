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
    banned: bool = False  # its sender was banned for it, by a release that had no `banned_for`
    banned_for: Sequence[int] = ()  # the messages whose senders were banned
    banned_in: Sequence[int] = ()  # the groups where its sender was banned before they wrote there
    banned_everywhere: bool = False  # that was offered for the whole team, and taken up
    groups: Sequence[int] = ()  # the team's groups that hold any of these messages

    @property
    def size(self) -> int:
        """How many changes to other messages there are to put back."""
        return len(self.talk) + len(self.reflagged) + len(self.deleted) + len(self.banned_for)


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
    provisional: bool  # learned from a ban, and not confirmed yet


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

    def extend(self, record: LabelRecord, /, **more: Sequence[Any]) -> None:
        """Add to some of the lists among a record's effects."""
        effects = self.reread(record).effects
        self.amend(record, **{name: [*getattr(effects, name), *more[name]] for name in more})

    def point_to(self, record: LabelRecord, label_id: int) -> LabelRecord:
        self._table.update(record.id, {"label_id": label_id})
        return self.reread(record)

    def make_provisional(self, record: LabelRecord) -> LabelRecord:
        self._table.update(record.id, {"provisional": True})
        return self.reread(record)

    def provisional_labels(self, chat_id: int) -> list[int]:
        """The filter's ids of the group's labels that nobody has confirmed."""
        sql = "SELECT label_id FROM label_records WHERE chat_id = ? AND provisional"
        return [label_id for (label_id,) in self._sql(sql, (chat_id,))]

    def provisional_against(self, chat_id: int, sender_id: int) -> list[LabelRecord]:
        theirs = "SELECT id FROM messages WHERE chat_id = ? AND sender_id = ?"
        where = f"provisional AND stored_id IN ({theirs})"
        return list(map(_parse, self._table.rows_where(where, [chat_id, sender_id], "id DESC")))

    def remove(self, record: LabelRecord) -> None:
        self._table.delete_where("id = ?", [record.id])

    def latest(self, chat_id: int, limit: int | None = None, **values: int) -> list[LabelRecord]:
        """A group's records whose columns have these values, newest first."""
        values["chat_id"] = chat_id
        where = " AND ".join(f"{name} = :{name}" for name in values)
        return list(map(_parse, self._table.rows_where(where, values, "id DESC", limit=limit)))

    def since(self, chat_id: int, at: float) -> list[LabelRecord]:
        """A group's records from that time on, newest first."""
        rows = self._table.rows_where("chat_id = ? AND at >= ?", [chat_id, at], "id DESC")
        return list(map(_parse, rows))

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
