"""Ordinary talk that nobody objected to. Its text is kept for a short time; its counts stay."""

import sqlite3

import numpy as np

from model.arithmetic import lesson
from model.clues import GIST, SCRIPT, TOTALS, WHOLE, Reading, read
from model.ledger import Ledger, stored_ids
from model.table import EMPTY, MESSAGES, OBSERVED, Ids, Table
from model.values import Content
from model.words import counted_ids

MOST_KEPT = 100_000  # Observed messages, or their clues, that a group keeps for good: about 5 MB.
_STEP = 100  # Observations erased in one step, which then takes about 20 ms.


class Observations(Ledger):
    table = "model_observations"

    def add(self, chat_id: int, content: Content, source: str, at: float) -> int:
        reading = read(content)
        weight = lesson(self.evidence(chat_id, reading).score, OBSERVED)
        return self._insert(chat_id, reading, at=at, source=source, kind=OBSERVED, weight=weight)

    def ids_to_count(self, reading: Reading) -> Ids:
        """Without the gist, which only labels need."""
        ids, words = reading.ids, counted_ids(reading.tokens)
        return np.concatenate((ids[: GIST.start], ids[GIST.stop :], np.array(words, np.uint32)))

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
        """Its hash and the clues that no other observed message had. In a full group, all of it."""
        ids = stored_ids(row)
        if not full:
            drop = self._counts.own(row["chat_id"], ids)[:, MESSAGES + OBSERVED] == 1
            drop[[TOTALS, WHOLE, SCRIPT]] = False, True, False
            ids = ids[drop]
        return Table.of_message(ids, OBSERVED, -row["weight"], -1)

    def _is_full(self, chat_id: int) -> bool:
        segments = self._counts.segments(chat_id)
        if sum(map(len, segments)) <= MOST_KEPT:
            return False
        observed = sum(sorted(segments, key=len), EMPTY).rows[:, MESSAGES + OBSERVED]
        return bool(max(observed.max(), np.count_nonzero(observed > 1)) > MOST_KEPT)
