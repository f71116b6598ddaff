"""Ordinary talk that nobody objected to. Its text is kept for a short time; its counts stay."""

import sqlite3

import numpy as np

from model.arithmetic import lesson
from model.clues import FIRST_CLUE, read
from model.ledger import Ledger, content_of, stored_ids
from model.table import EMPTY, MESSAGES, OBSERVED, Table
from model.values import Content

MOST_KEPT = 100_000  # Observed messages, or their clues, that a group keeps for good: about 5 MB.
_STEP = 100  # Observations erased in one step, which then takes about 20 ms.


class Observations(Ledger):
    table = "model_observations"

    def add(
        self, chat_id: int, content: Content, source: str, at: float, row_id: int | None = None
    ) -> int:
        reading = read(content)
        weight = lesson(self.evidence(chat_id, reading).score, OBSERVED)
        columns = {"id": row_id, "chat_id": chat_id, "at": at, "source": source}
        return self._insert(reading, kind=OBSERVED, weight=weight, **columns)

    def recount(self, row: sqlite3.Row) -> None:
        """Observe a stored message again with today's clues."""
        self.add(row["chat_id"], content_of(row), row["source"], row["at"], row["id"])
        self.set_counted(self.get(row["id"]), row["counted"])

    def oldest_chat(self, before: float) -> int | None:
        """The chat of the oldest observation, if that was made before the given time."""
        row = self.select("at < ? ORDER BY at LIMIT 1", before).fetchone()
        return row["chat_id"] if row else None

    def expire(self, chat_id: int, before: float) -> None:
        """Erase some of a chat's old observations, and their share of the counts not worth keeping.

        Only a message's own share is ever taken out, so undoing any other stays exact.
        """
        clause = "chat_id = ? AND at < ? ORDER BY at LIMIT ?"
        full = self._is_full(chat_id)
        change = EMPTY
        for row in self.select(clause, chat_id, before, _STEP).fetchall():
            if row["counted"]:
                change += self._share_to_drop(row, full)
            self._delete(row)
        self._counts.add(chat_id, change)

    def _share_to_drop(self, row: sqlite3.Row, full: bool) -> Table:
        """The clues that no other observed message had or, in a full group, the whole message."""
        ids = stored_ids(row)
        if not full:
            ids = ids[FIRST_CLUE:]
            ids = ids[self._counts.own(row["chat_id"], ids)[:, MESSAGES + OBSERVED] == 1]
        return Table.of_message(ids, OBSERVED, -row["weight"], -1)

    def _is_full(self, chat_id: int) -> bool:
        segments = self._counts.segments(chat_id)
        if sum(map(len, segments)) <= MOST_KEPT:
            return False
        observed = sum(sorted(segments, key=len), EMPTY).rows[:, MESSAGES + OBSERVED]
        return bool(max(observed.max(), np.count_nonzero(observed > 1)) > MOST_KEPT)
