"""The bans and mutes that admins and other bots have imposed, which the bot must not weaken."""

import json
from typing import NamedTuple

from sqlite_utils import Database


class Restriction(NamedTuple):
    banned: bool
    until: float  # infinite if it has no end
    permissions: list[str]  # what they may still do, such as "can_send_messages"


class Restrictions:
    def __init__(self, db: Database) -> None:
        self._sql, self._table = db.conn.execute, db.table("restrictions")

    def get(self, chat_id: int, user_id: int) -> Restriction | None:
        for row in self._table.rows_where("chat_id = ? AND user_id = ?", [chat_id, user_id]):
            return Restriction(row["banned"], row["until"], json.loads(row["permissions"]))
        return None

    def put(self, chat_id: int, user_id: int, restriction: Restriction, now: float) -> None:
        row = {"chat_id": chat_id, "user_id": user_id, "at": now, **restriction._asdict()}
        self._table.insert(row, replace=True)

    def note_admin(self, chat_id: int, user_id: int, admin_id: int) -> None:
        """Their ban is this admin's, and not a bot's."""
        sql = "UPDATE restrictions SET by_id = ? WHERE chat_id = ? AND user_id = ?"
        self._sql(sql, (admin_id, chat_id, user_id))

    def banned_by(self, chat_id: int, user_id: int, since: float) -> int | None:
        """The admin who has banned them since that time, if one has."""
        sql = "SELECT by_id FROM restrictions WHERE chat_id = ? AND user_id = ? AND at >= ?"
        return next((by_id for (by_id,) in self._sql(sql, (chat_id, user_id, since))), None)

    def remove(self, chat_id: int, user_id: int) -> None:
        self._table.delete_where("chat_id = ? AND user_id = ?", [chat_id, user_id])

    def drop_unused(self, chat_id: int, before: float) -> None:
        """Drop the old ones on people of whom no message is stored."""
        wrote = "EXISTS (SELECT 1 FROM messages WHERE chat_id = ?1 AND sender_id = user_id)"
        self._table.delete_where(f"chat_id = ?1 AND at < ?2 AND NOT {wrote}", [chat_id, before])
