"""The outbox as the courier reads it: what is next, and what is done."""

import json
from dataclasses import dataclass

from telegram.constants import BulkRequestLimit

from bot.api import Json
from bot.store.table import Table, columns

_HEAD_START = 2**48  # an urgent call's, beyond any id


@dataclass(frozen=True)
class Call:
    id: int
    chat_id: int
    lane: str
    method: str
    params: str
    notice_id: int | None
    urgent: bool

    @property
    def arguments(self) -> Json:
        return dict(json.loads(self.params))


class Calls(Table):
    def heads(self, now: float) -> list[Call]:
        """The next call of each lane of each chat, urgent ones first."""
        # Beside min(), SQLite gives the other columns of the row that has the minimum.
        rows = self._sql(
            f"SELECT {columns(Call)}, min(id - urgent * {_HEAD_START}) AS place"
            " FROM outbox WHERE due_at <= ?1 AND stale_at > ?1"
            " GROUP BY chat_id, lane ORDER BY place",
            (now,),
        )
        return [Call(*call) for *call, _place in rows]

    def batch(self, head: Call) -> list[Call]:
        """The calls that go out with this one: deletions travel a hundred at a time."""
        if head.method != "deleteMessages":
            return [head]
        rows = self._sql(
            f"SELECT {columns(Call)} FROM outbox WHERE chat_id = ? AND lane = ? AND method = ?"
            " ORDER BY id LIMIT ?",
            (head.chat_id, head.lane, head.method, BulkRequestLimit.MAX_LIMIT),
        )
        return [Call(*row) for row in rows]

    def split(self, batch: list[Call]) -> None:
        """Have each deletion tried alone: one that Telegram refuses fails its whole batch."""
        for call in batch:
            self._sql("UPDATE outbox SET method = 'deleteMessage' WHERE id = ?", (call.id,))

    def finish(self, batch: list[Call]) -> None:
        for call in batch:  # an edit that was revised on its way is still owed
            self._sql("DELETE FROM outbox WHERE id = ? AND params = ?", (call.id, call.params))

    def any_stale(self, now: float) -> bool:
        return bool(self._sql("SELECT 1 FROM outbox WHERE stale_at <= ?", (now,)).fetchone())

    def drop_stale(self, now: float) -> None:
        self._sql("DELETE FROM outbox WHERE stale_at <= ?", (now,))

    def next_change(self, now: float) -> float | None:
        """When a delayed call falls due or a notice expires, whichever is first."""
        rows = self._sql(
            "SELECT min(at) FROM (SELECT min(due_at) AS at FROM outbox WHERE due_at > ?"
            " UNION ALL SELECT min(remove_at) FROM notices)",
            (now,),
        )
        (moment,) = rows.fetchone()
        return None if moment is None else float(moment)
