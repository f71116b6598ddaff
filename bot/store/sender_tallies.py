"""How many of each group's spam and honest messages had each sender clue."""

from collections.abc import Mapping

from sqlite_utils import Database

from model import Tally

_ADD = """INSERT INTO sender_tallies (chat_id, clue, spam, ham) VALUES (?, ?, ?, ?)
          ON CONFLICT DO UPDATE SET spam = spam + excluded.spam, ham = ham + excluded.ham"""


class SenderTallies:
    def __init__(self, db: Database) -> None:
        self._sql, self._table = db.conn.execute, db.table("sender_tallies")

    def of(self, chat_id: int) -> dict[str, Tally]:
        rows = self._sql("SELECT clue, spam, ham FROM sender_tallies WHERE chat_id = ?", (chat_id,))
        return {clue: Tally(spam, ham) for clue, spam, ham in rows}

    def add(self, chat_id: int, changes: Mapping[str, Tally]) -> None:
        for clue, change in changes.items():
            self._sql(_ADD, (chat_id, clue, change.spam, change.ham))

    def move(self, old_id: int, new_id: int) -> None:
        """Add one chat's tallies to another's."""
        self.add(new_id, self.of(old_id))
        self._table.delete_where("chat_id = ?", [old_id])
