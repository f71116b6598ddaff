"""Each group's admins as last seen, and which of them asked for review cards."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

from bot.store.table import Table, columns


@dataclass(frozen=True, slots=True)
class Admin:
    id: int  # the group's own id for an anonymous admin; its linked channel counts as one too
    name: str
    owner: bool = False
    can_delete: bool = False
    can_restrict: bool = False


class Admins(Table):
    def get(self, chat_id: int, user_id: int) -> Admin | None:
        row = self._sql(
            f"SELECT {columns(Admin)} FROM admins WHERE chat_id = ? AND id = ?", (chat_id, user_id)
        ).fetchone()
        return Admin(*row) if row else None

    def owner(self, chat_id: int) -> int | None:
        row = self._sql("SELECT id FROM admins WHERE chat_id = ? AND owner", (chat_id,)).fetchone()
        return row[0] if row else None

    def known(self, chat_id: int) -> bool:
        """Whether the group's admins have ever been looked up."""
        return bool(self._sql("SELECT 1 FROM admins WHERE chat_id = ?", (chat_id,)).fetchone())

    def put(self, chat_id: int, admin: Admin) -> None:
        self._sql("REPLACE INTO admins VALUES (?, ?, ?, ?, ?, ?)", (chat_id, *astuple(admin)))

    def remove(self, chat_id: int, user_id: int) -> None:
        self._sql("DELETE FROM admins WHERE chat_id = ? AND id = ?", (chat_id, user_id))

    def replace(self, chat_id: int, admins: Iterable[Admin]) -> None:
        self._sql("DELETE FROM admins WHERE chat_id = ?", (chat_id,))
        for admin in admins:
            self.put(chat_id, admin)


class Subscribers(Table):
    def of(self, chat_id: int) -> list[int]:
        """Those who asked for the group's cards and are still its admins."""
        rows = self._sql(
            "SELECT user_id FROM subscribers JOIN admins USING (chat_id)"
            " WHERE chat_id = ? AND admins.id = user_id",
            (chat_id,),
        )
        return [user_id for (user_id,) in rows]

    def add(self, chat_id: int, user_id: int) -> None:
        self._sql("REPLACE INTO subscribers VALUES (?, ?)", (chat_id, user_id))

    def remove(self, chat_id: int, user_id: int) -> None:
        self._sql("DELETE FROM subscribers WHERE chat_id = ? AND user_id = ?", (chat_id, user_id))

    def unreachable(self, user_id: int) -> None:
        self._sql("DELETE FROM subscribers WHERE user_id = ?", (user_id,))
