"""The groups that the bot knows, with their options."""

from dataclasses import dataclass
from typing import Any

from bot.store.table import Table, assignments, columns


@dataclass(frozen=True, slots=True)
class Group:
    id: int
    title: str
    supergroup: bool
    language: str
    former_id: int | None  # its id before it became a supergroup
    left_at: float | None  # None while the bot is a member
    threshold: str
    announce: str
    badge_hours: str
    when_sure: str
    last_seen: float | None
    newcomer_messages: int
    newcomer_spam: int
    regular_messages: int
    regular_spam: int
    added_by: int | None  # the account that brought the bot in
    added_at: float
    was_admin: bool  # the bot has been an admin there


_SELECT = f"SELECT {columns(Group)} FROM groups"


class Groups(Table):
    def get(self, chat_id: int) -> Group | None:
        row = self._sql(f"{_SELECT} WHERE id = ?", (chat_id,)).fetchone()
        return Group(*row) if row else None

    def successor(self, former_id: int) -> Group | None:
        """The supergroup that a group has become."""
        row = self._sql(f"{_SELECT} WHERE former_id = ?", (former_id,)).fetchone()
        return Group(*row) if row else None

    def all(self) -> list[Group]:
        return [Group(*row) for row in self._sql(f"{_SELECT} ORDER BY title, id")]

    def taking_room(self) -> list[Group]:
        """The served groups, and the former ones that have left labels behind."""
        sql = "WHERE left_at IS NULL OR EXISTS (SELECT 1 FROM rulings WHERE chat_id = groups.id)"
        return [Group(*row) for row in self._sql(f"{_SELECT} {sql}")]

    def administered_by(self, user_id: int) -> list[Group]:
        """The served groups where this user was an admin at the last look-up."""
        rows = self._sql(
            f"{_SELECT} WHERE left_at IS NULL AND id IN (SELECT chat_id FROM admins WHERE id = ?)"
            " ORDER BY title",
            (user_id,),
        )
        return [Group(*row) for row in rows]

    def add(self, chat_id: int, title: str, *, supergroup: bool, language: str) -> Group:
        rows = self._sql(
            "INSERT INTO groups (id, title, supergroup, language) VALUES (?, ?, ?, ?)"
            f" RETURNING {columns(Group)}",
            (chat_id, title, supergroup, language),
        ).fetchall()
        return Group(*rows[0])

    def update(self, chat_id: int, **changes: Any) -> Group:
        rows = self._sql(
            f"UPDATE groups SET {assignments(changes)} WHERE id = :chat RETURNING {columns(Group)}",
            {**changes, "chat": chat_id},
        ).fetchall()
        return Group(*rows[0])
