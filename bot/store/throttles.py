"""Limits on how often something may happen in a chat."""

from bot.store.table import Table


class Throttles(Table):
    def allow(self, chat_id: int, key: str, now: float, *, per: float, times: int = 1) -> bool:
        """Take one of the `times` turns that a key has in each period, if any is left."""
        # A period that ends more than its length from now began before the clock was set back.
        running = "until > :now AND until <= :now + :per"
        rows = self._sql(
            "INSERT INTO throttles VALUES (:chat, :key, :now + :per, 1) ON CONFLICT DO UPDATE SET"
            f" used = iif({running}, used + 1, 1), until = iif({running}, until, :now + :per)"
            " RETURNING used",
            {"chat": chat_id, "key": key, "now": now, "per": per},
        ).fetchall()
        return bool(rows[0][0] <= times)

    def reset(self, chat_id: int, prefix: str) -> None:
        self._sql("DELETE FROM throttles WHERE chat_id = ? AND key GLOB ?", (chat_id, f"{prefix}*"))

    def drop_expired(self, now: float) -> None:
        self._sql("DELETE FROM throttles WHERE until <= ?", (now,))
