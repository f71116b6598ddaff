"""The bans and mutes that admins and other bots have imposed, which the bot must not weaken."""

import json
from typing import Any

from bot.store.table import Table


class Restrictions(Table):
    def get(self, chat_id: int, user_id: int) -> dict[str, Any] | None:
        """The `ChatMember` that they made of this user, without its `user`."""
        sql = "SELECT status FROM restrictions WHERE chat_id = ? AND user_id = ?"
        row = self._sql(sql, (chat_id, user_id)).fetchone()
        return json.loads(row[0]) if row else None

    def put(self, chat_id: int, member: dict[str, Any], now: float) -> None:
        status = {key: value for key, value in member.items() if key not in ("user", "tag")}
        row = chat_id, member["user"]["id"], json.dumps(status), now
        self._sql("REPLACE INTO restrictions VALUES (?, ?, ?, ?)", row)

    def remove(self, chat_id: int, user_id: int) -> None:
        self._sql("DELETE FROM restrictions WHERE chat_id = ? AND user_id = ?", (chat_id, user_id))

    def drop_unused(self, chat_id: int, before: float) -> None:
        """Drop the old ones on people of whom no message is stored."""
        self._sql(
            "DELETE FROM restrictions WHERE chat_id = ?1 AND at < ?2 AND NOT EXISTS"
            " (SELECT 1 FROM items WHERE chat_id = ?1 AND sender_id = user_id)",
            (chat_id, before),
        )
