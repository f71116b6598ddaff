"""Each sender's record in a group: different, substantial messages that nobody challenged."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

from bot.store.table import Table, columns

RECORD_MESSAGES = 3  # more than a spam account bothers to write, and minutes' work for a member
REGULAR_MESSAGES = 5
REGULAR_DAYS = 3  # throwaway accounts are used up within a day or two


@dataclass(frozen=True, slots=True)
class Member:
    messages: int = 0
    days: int = 0
    last_day: int = 0
    last_day_messages: int = 0
    vouched_by: str | None = None  # the import that showed them to be a regular
    trusted_as: str | None = None  # their name, if an admin exempted them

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

    def credited(self, day: int) -> "Member":
        """This record with one more message, sent on that day."""
        new_day = day > self.last_day
        return Member(
            self.messages + 1,
            self.days + new_day,
            max(day, self.last_day),
            1 if new_day else self.last_day_messages + 1,
            self.vouched_by,
            self.trusted_as,
        )


STRANGER = Member()
_SELECT = f"SELECT {columns(Member)} FROM members WHERE chat_id = ? AND sender_id = ?"


class Members(Table):
    def get(self, chat_id: int, sender_id: int) -> Member:
        row = self._sql(_SELECT, (chat_id, sender_id)).fetchone()
        return Member(*row) if row else STRANGER

    def put(self, chat_id: int, sender_id: int, member: Member) -> None:
        self._sql(
            "REPLACE INTO members VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (chat_id, sender_id, *astuple(member)),
        )

    def trusted(self, chat_id: int) -> dict[int, str]:
        """The names of the group's trusted members, by id."""
        return dict(
            self._sql(
                "SELECT sender_id, trusted_as FROM members"
                " WHERE chat_id = ? AND trusted_as IS NOT NULL ORDER BY trusted_as",
                (chat_id,),
            )
        )

    def imported_author(self, chat_id: int, digest: int) -> int | None:
        """The regular who wrote exactly this in an imported history, if one did."""
        row = self._sql(
            "SELECT regular_id FROM import_rows"
            " WHERE chat_id = ? AND fingerprint = ? AND kind = 'observed'",
            (chat_id, digest),
        ).fetchone()
        return row[0] if row else None

    def vouch(self, chat_id: int, sender_ids: Iterable[int], source: str) -> None:
        """Make these senders regulars, on the word of an import."""
        for sender_id in sender_ids:
            self._sql(
                "INSERT INTO members (chat_id, sender_id, vouched_by) VALUES (?, ?, ?) ON CONFLICT"
                " DO UPDATE SET vouched_by = coalesce(vouched_by, excluded.vouched_by)",
                (chat_id, sender_id, source),
            )

    def unvouch(self, source: str) -> None:
        self._sql("UPDATE members SET vouched_by = NULL WHERE vouched_by = ?", (source,))

    def drop_idle(self, chat_id: int, before_day: int, keep: int) -> None:
        """Drop records last added to before that day, and all but the `keep` latest."""
        earned = "chat_id = :chat AND vouched_by IS NULL AND trusted_as IS NULL"
        self._sql(
            f"DELETE FROM members WHERE {earned} AND (last_day < :day OR sender_id IN ("
            f" SELECT sender_id FROM members WHERE {earned}"
            " ORDER BY last_day DESC LIMIT -1 OFFSET :keep))",
            {"chat": chat_id, "day": before_day, "keep": keep},
        )
