"""Moving stored messages to today's clues, after a release has changed them.

Nothing is rebuilt. Each message keeps its weight, and talk whose text is gone keeps its counts, so
a new starter needs no work at all. Every step commits together with the place that it reached.
"""

import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from model.clues import EVERY_MESSAGE
from model.counts import Counts
from model.database import transaction
from model.labels import Labels
from model.ledger import Ledger, stored_ids
from model.observations import Observations
from model.schema import REVISION
from model.table import EMPTY, MESSAGES, OBSERVED, Table

_STEP_SECONDS, _STEP_ROWS = 0.02, 200


class Upgrade:
    def __init__(
        self,
        connection: sqlite3.Connection,
        counts: Counts,
        labels: Labels,
        observations: Observations,
    ) -> None:
        self._connection, self._counts = connection, counts
        self._labels, self._observations = labels, observations

    def steps(self) -> Iterator[None]:
        """Do what is left, pausing after each short transaction."""
        for ledger in (self._labels, self._observations):
            while self._place(ledger.table) is not None:
                with transaction(self._connection):
                    self._reread_some(ledger)
                yield
        sql = "SELECT chat_id FROM model_old_hashes"
        for (chat_id,) in self._connection.execute(sql).fetchall():
            yield from self._erase_old_hashes(chat_id)

    def _place(self, table: str) -> int | None:
        """The id of the table's last row that has today's clues, or None if they all have."""
        sql = "SELECT iif(revision = ?, last_id, 0) FROM model_upgrade WHERE name = ?"
        place: int | None = self._connection.execute(sql, (REVISION, table)).fetchone()[0]
        return place

    def _reread_some(self, ledger: Ledger) -> None:
        deadline, last_id = time.monotonic() + _STEP_SECONDS, None
        changes: dict[int, Table] = defaultdict(lambda: EMPTY)
        clause = "id > ? ORDER BY id LIMIT ?"
        for row in ledger.select(clause, self._place(ledger.table), _STEP_ROWS).fetchall():
            changes[row["chat_id"]] += ledger.reread(row)
            last_id = row["id"]
            if time.monotonic() > deadline:
                break
        for chat_id, change in changes.items():
            self._counts.add(chat_id, change)
        sql = "UPDATE model_upgrade SET revision = ?, last_id = ? WHERE name = ?"
        self._connection.execute(sql, (REVISION, last_id, ledger.table))

    def _erase_old_hashes(self, chat_id: int) -> Iterator[None]:
        """Format 1 kept each erased message's hash: an id seen once that no stored message has."""
        sql, select = self._connection.execute, self._observations.select
        table = sum(sorted(self._counts.segments(chat_id), key=len), EMPTY)
        once = table.ids[(table.rows[:-1, MESSAGES + OBSERVED] == 1) & (table.ids != EVERY_MESSAGE)]
        once = np.append(once, np.uint32(2**32 - 1))  # so that every id has a place
        unclaimed = np.append(np.ones(len(once) - 1, bool), False)

        def claim(rows: sqlite3.Cursor) -> None:
            for ids in map(stored_ids, rows):
                places = once.searchsorted(ids)
                unclaimed[places[once[places] == ids]] = False

        (newest,) = sql("SELECT coalesce(max(id), 0) FROM model_observations").fetchone()
        stored = sql("SELECT id FROM model_observations WHERE chat_id = ?", (chat_id,)).fetchall()
        for start in range(0, len(stored), _STEP_ROWS):
            some = [row_id for (row_id,) in stored[start : start + _STEP_ROWS]]
            claim(select(f"id IN ({', '.join('?' * len(some))})", *some))
            yield
        with transaction(self._connection):
            claim(select("id > ?", newest))
            rows = self._counts.own(chat_id, once[unclaimed])
            still_once = rows[:, MESSAGES + OBSERVED] == 1
            change = np.zeros_like(rows)
            change[:, OBSERVED::MESSAGES] = -rows[:, OBSERVED::MESSAGES]
            self._counts.add(chat_id, Table.of(once[unclaimed][still_once], change[still_once]))
            sql("DELETE FROM model_old_hashes WHERE chat_id = ?", (chat_id,))
        yield
