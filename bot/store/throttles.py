"""Limits on how often something may happen in a chat."""

from sqlite_utils import Database

# A period that ends more than its length from now began before the clock was set back.
_RUNNING = "until > :now AND until <= :now + :per"
_TAKE_A_TURN = f"""
    INSERT INTO throttles (chat_id, key, until, used) VALUES (:chat_id, :key, :now + :per, 1)
    ON CONFLICT DO UPDATE
    SET used = iif({_RUNNING}, used + 1, 1), until = iif({_RUNNING}, until, :now + :per)
    RETURNING used"""


class Throttles:
    def __init__(self, db: Database) -> None:
        self._sql, self._table = db.conn.execute, db.table("throttles")

    def allow(self, chat_id: int, key: str, now: float, *, per: float, times: int = 1) -> bool:
        """Take one of the `times` turns that a key has in each period, if any is left."""
        return self.count(chat_id, key, now, per=per) <= times

    def count(self, chat_id: int, key: str, now: float, *, per: float) -> int:
        """Take a turn, and return how many have now been taken in this period."""
        values = {"chat_id": chat_id, "key": key, "now": now, "per": per}
        ((used,),) = self._sql(_TAKE_A_TURN, values).fetchall()
        return int(used)

    def reset(self, chat_id: int, key: str) -> None:
        self._table.delete_where("chat_id = ? AND key = ?", [chat_id, key])

    def drop_expired(self, now: float) -> None:
        self._table.delete_where("until <= ?", [now])
