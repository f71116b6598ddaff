"""When the bot last sent or edited in each chat, so that a restart keeps to the pace."""

from bot.store.table import Table


class Sends(Table):
    def add(self, chat_id: int, at: float) -> None:
        self._sql("INSERT INTO sends VALUES (?, ?)", (chat_id, at))

    def between(self, start: float, end: float) -> list[tuple[int, float]]:
        """Each send's chat and time, oldest first."""
        sql = "SELECT chat_id, at FROM sends WHERE at BETWEEN ? AND ? ORDER BY at"
        return self._sql(sql, (start, end)).fetchall()

    def drop_before(self, moment: float) -> None:
        self._sql("DELETE FROM sends WHERE at < ?", (moment,))
