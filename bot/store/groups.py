"""The groups that the bot knows, with their options."""

from typing import Any, NamedTuple

from sqlite_utils import Database


class Group(NamedTuple):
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
    added_by: int | None  # the account that brought the bot in
    added_at: float
    was_admin: bool  # the bot has been an admin there
    team_id: int | None  # the id of its team's chat

    @property
    def is_team_chat(self) -> bool:
        return self.team_id == self.id


_GET = f"SELECT {', '.join(Group._fields)} FROM groups WHERE id = ?"


class Groups:
    def __init__(self, db: Database) -> None:
        self._sql, self._table = db.conn.execute, db.table("groups")

    def get(self, chat_id: int) -> Group | None:
        row = self._sql(_GET, (chat_id,)).fetchone()
        return Group(*row) if row else None

    def all(self, where: str | None = None, *values: int) -> list[Group]:
        return [Group(**row) for row in self._table.rows_where(where, values, order_by="title, id")]

    def successor(self, former_id: int) -> Group | None:
        """The supergroup that a group has become."""
        return next(iter(self.all("former_id = ?", former_id)), None)

    def taking_room(self) -> list[Group]:
        """The served groups, and the former ones that have left labels behind."""
        labelled = "EXISTS (SELECT 1 FROM label_records WHERE chat_id = groups.id)"
        return self.all(f"left_at IS NULL OR {labelled}")

    def administered_by(self, user_id: int) -> list[Group]:
        """The served groups where this user was an admin at the last look-up."""
        where = "left_at IS NULL AND id IN (SELECT chat_id FROM admins WHERE id = ?)"
        return [group for group in self.all(where, user_id) if not group.is_team_chat]

    def add(self, chat_id: int, title: str, **values: Any) -> Group:
        self._table.insert({"id": chat_id, "title": title, **values})
        return Group(**self._table.get(chat_id))

    def update(self, chat_id: int, **changes: Any) -> Group:
        self._table.update(chat_id, changes)
        return Group(**self._table.get(chat_id))

    def note_seen(self, chat_id: int, at: float) -> None:
        sql = "UPDATE groups SET last_seen = max(coalesce(last_seen, 0), ?) WHERE id = ?"
        self._sql(sql, (at, chat_id))

    def move(self, old_id: int, new_id: int) -> None:
        moved = {"id": new_id, "former_id": old_id, "supergroup": True, "left_at": None}
        self._table.insert(self._table.get(old_id) | moved, replace=True)
        self._table.delete(old_id)
