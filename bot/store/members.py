"""Each sender's record in a group: different, substantial messages that nobody challenged."""

from typing import NamedTuple

from sqlite_utils import Database

RECORD_MESSAGES = 3  # more than a spam account bothers to write, and minutes' work for a member
REGULAR_MESSAGES = 5
REGULAR_DAYS = 3  # throwaway accounts are used up within a day or two


class Member(NamedTuple):
    messages: int = 0
    days: int = 0
    last_day: int = 0
    last_day_messages: int = 0
    vouched_by: str | None = None  # the import that showed them to be a regular
    trusted_as: str | None = None  # their name, if an admin exempted them
    has_written: bool = False  # anything at all, be it only a greeting

    @property
    def is_new(self) -> bool:
        return not (self.has_written or self.messages or self.regular)

    @property
    def trusted(self) -> bool:
        return self.trusted_as is not None

    @property
    def regular(self) -> bool:
        earned = self.messages >= REGULAR_MESSAGES and self.days >= REGULAR_DAYS
        return earned or self.trusted or self.vouched_by is not None

    @property
    def has_record(self) -> bool:
        return self.regular or self.messages >= RECORD_MESSAGES

    @property
    def wiped(self) -> "Member":
        """Without their record, as a spam label leaves them."""
        return Member(last_day=self.last_day, has_written=not self.is_new)

    def with_message_on(self, day: int) -> "Member":
        new_day = day > self.last_day or not self.messages
        return self._replace(
            messages=self.messages + 1,
            days=self.days + new_day,
            last_day=max(day, self.last_day),
            last_day_messages=1 if new_day else self.last_day_messages + 1,
        )


STRANGER = Member()
_COLUMNS = ", ".join(Member._fields)
_GET = f"SELECT {_COLUMNS} FROM members WHERE chat_id = ? AND sender_id = ?"
_PUT = f"REPLACE INTO members (chat_id, sender_id, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"


class Members:
    def __init__(self, db: Database) -> None:
        self._db, self._sql, self._table = db, db.conn.execute, db.table("members")

    def get(self, chat_id: int, sender_id: int) -> Member:
        row = self._sql(_GET, (chat_id, sender_id)).fetchone()
        return Member(*row) if row else STRANGER

    def put(self, chat_id: int, sender_id: int, member: Member) -> None:
        self._sql(_PUT, (chat_id, sender_id, *member))

    def trust(self, chat_id: int, sender_id: int, name: str | None) -> None:
        """Put a sender on the trusted list under that name or, with None, take them off it."""
        self.put(chat_id, sender_id, self.get(chat_id, sender_id)._replace(trusted_as=name))

    def trusted(self, chat_id: int) -> dict[int, str]:
        """The names of the group's trusted members, by id."""
        where = "chat_id = ? AND trusted_as NOT NULL"
        rows = self._table.rows_where(where, [chat_id], order_by="trusted_as")
        return {row["sender_id"]: row["trusted_as"] for row in rows}

    def imported_author(self, chat_id: int, fingerprint: int) -> int | None:
        """The regular who wrote exactly this in an imported history, if one did."""
        where = "chat_id = ? AND fingerprint = ? AND kind = 'observed'"
        rows = self._db.table("import_rows").rows_where(where, [chat_id, fingerprint])
        return next((row["regular_id"] for row in rows), None)

    def vouch(self, chat_id: int, sender_id: int, source: str) -> None:
        """Make a sender a regular, on the word of an import."""
        self.put(chat_id, sender_id, self.get(chat_id, sender_id)._replace(vouched_by=source))

    def unvouch(self, source: str) -> None:
        self._sql("UPDATE members SET vouched_by = NULL WHERE vouched_by = ?", (source,))

    def drop_idle(self, chat_id: int, before_day: int, keep: int) -> None:
        """Drop records last added to before that day, and all but `keep`, empty ones first."""
        earned = "chat_id = ?1 AND vouched_by IS NULL AND trusted_as IS NULL"
        surplus = (
            f"SELECT sender_id FROM members WHERE {earned} ORDER BY NOT messages, last_day DESC"
        )
        where = f"{earned} AND (last_day < ?2 OR sender_id IN ({surplus} LIMIT -1 OFFSET ?3))"
        self._table.delete_where(where, [chat_id, before_day, keep])
