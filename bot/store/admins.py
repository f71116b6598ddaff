"""Each group's admins as last seen, and which of them asked for review cards."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlite_utils import Database


class Admin(NamedTuple):
    id: int  # the group's own id for an anonymous admin; its linked channel counts as one too
    name: str  # empty for an anonymous admin, even when a tap shows the bot who they are
    owner: bool = False
    can_delete: bool = False
    can_restrict: bool = False


_GET = f"SELECT {', '.join(Admin._fields)} FROM admins WHERE chat_id = ? AND id = ?"


class Admins:
    def __init__(self, db: Database) -> None:
        self._sql, self._table = db.conn.execute, db.table("admins")

    def get(self, chat_id: int, user_id: int) -> Admin | None:
        row = self._sql(_GET, (chat_id, user_id)).fetchone()
        return Admin(*row) if row else None

    def owner(self, chat_id: int) -> int | None:
        owners = self._table.rows_where("chat_id = ? AND owner", [chat_id])
        return next((row["id"] for row in owners), None)

    def named(self, chat_id: int, but: int) -> list[Admin]:
        """The group's other admins who are not anonymous, its owner first."""
        where, order = "chat_id = ? AND id != ? AND name != ''", "owner DESC, can_delete DESC"
        rows = self._table.rows_where(where, [chat_id, but], order, ", ".join(Admin._fields))
        return [Admin(**row) for row in rows]

    def known(self, chat_id: int) -> bool:
        """Whether the group's admins have ever been looked up."""
        return self._table.count_where("chat_id = ?", [chat_id]) > 0

    def put(self, chat_id: int, *admins: Admin) -> None:
        rows = [{"chat_id": chat_id, **admin._asdict()} for admin in admins]
        self._table.insert_all(rows, replace=True)

    def remove(self, chat_id: int, user_id: int) -> None:
        self._table.delete_where("chat_id = ? AND id = ?", [chat_id, user_id])

    def replace(self, chat_id: int, admins: Iterable[Admin]) -> None:
        self._table.delete_where("chat_id = ?", [chat_id])
        self.put(chat_id, *admins)


class Subscribers:
    def __init__(self, db: Database) -> None:
        self._table = db.table("subscribers")

    def of(self, chat_id: int) -> dict[int, str]:
        """Those who asked for the group's cards and are still its admins, with their languages."""
        where = "chat_id = ?1 AND user_id IN (SELECT id FROM admins WHERE chat_id = ?1)"
        return {row["user_id"]: row["language"] for row in self._table.rows_where(where, [chat_id])}

    def add(self, chat_id: int, user_id: int, language: str) -> None:
        row = {"chat_id": chat_id, "user_id": user_id, "language": language}
        self._table.insert(row, replace=True)

    def remove(self, chat_id: int, user_id: int) -> None:
        self._table.delete_where("chat_id = ? AND user_id = ?", [chat_id, user_id])

    def remove_everywhere(self, user_id: int) -> None:
        self._table.delete_where("user_id = ?", [user_id])
