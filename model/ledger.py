"""Messages that were taught, each with what it added to the counts, so that it can be undone."""

import json
import sqlite3
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from model.clues import Reading, read
from model.counts import Counts
from model.evidence import Evidence, examine
from model.table import EMPTY, Ids, Table, total
from model.values import Content


class Ledger(ABC):
    """The part that labels and observations share. Call its writers inside a transaction."""

    table: str

    def __init__(self, connection: sqlite3.Connection, counts: Counts, starter: Table) -> None:
        self._connection = connection
        self._counts = counts
        self._starter = starter

    def evidence(self, chat_id: int, reading: Reading) -> Evidence:
        return examine(reading, self._starter, self._counts.learned(chat_id))

    @abstractmethod
    def ids_to_count(self, reading: Reading) -> Ids:
        """The ids that a message of this kind is counted under."""

    def reread(self, row: sqlite3.Row) -> Table:
        """Give a stored message today's clues. Returns the change that this makes to the counts."""
        return self._store_ids(row, self.ids_to_count(read(content_of(row))))

    def _store_ids(self, row: sqlite3.Row, ids: Ids) -> Table:
        sql = f"UPDATE {self.table} SET clues = ?1 WHERE id = ?2 AND clues != ?1 RETURNING counted"
        if self._connection.execute(sql, (_packed(ids), row["id"])).fetchall() != [(True,)]:
            return EMPTY
        return _share(row, -1) + Table.of_message(ids, row["kind"], row["weight"], 1)

    def select(self, clause: str, *parameters: object) -> sqlite3.Cursor:
        cursor = self._connection.cursor()
        cursor.row_factory = sqlite3.Row
        return cursor.execute(f"SELECT * FROM {self.table} WHERE {clause}", parameters)

    def get(self, row_id: int) -> sqlite3.Row | None:
        row: sqlite3.Row | None = self.select("id = ?", row_id).fetchone()
        return row

    def set_counted(self, rows: Iterable[sqlite3.Row | None], counted: bool) -> None:
        """Put messages' contributions into the counts or take them out, unless that is done."""
        changes: dict[int, list[Table]] = defaultdict(list)
        for row in rows:
            if row is not None and row["counted"] != counted:
                changes[row["chat_id"]].append(_share(row, 1 if counted else -1))
                sql = f"UPDATE {self.table} SET counted = ? WHERE id = ?"
                self._connection.execute(sql, (counted, row["id"]))
        for chat_id, shares in changes.items():
            self._counts.add(chat_id, total(shares))

    def remove(self, row: sqlite3.Row) -> None:
        if row["counted"]:
            self._counts.add(row["chat_id"], _share(row, -1))
        self._delete(row)

    def _insert(self, chat_id: int, reading: Reading, **columns: object) -> int:
        """Store a message and count it."""
        content = reading.content
        columns |= {
            "chat_id": chat_id,
            "text": content.text.encode(errors="ignore").decode(),  # SQLite refuses surrogates.
            "extras": json.dumps((content.media, content.signals)),
            "clues": _packed(self.ids_to_count(reading)),
            "counted": True,
        }
        names, marks = ", ".join(columns), ", ".join("?" * len(columns))
        sql = f"INSERT INTO {self.table} ({names}) VALUES ({marks})"
        row_id = self._connection.execute(sql, tuple(columns.values())).lastrowid
        assert row_id is not None
        self._counts.add(chat_id, _share(columns, 1))
        return row_id

    def _delete(self, row: sqlite3.Row) -> None:
        self._connection.execute(f"DELETE FROM {self.table} WHERE id = ?", (row["id"],))


def _share(row: sqlite3.Row | Mapping[str, Any], sign: int) -> Table:
    return Table.of_message(stored_ids(row), row["kind"], sign * row["weight"], sign)


def content_of(row: sqlite3.Row) -> Content:
    media, signals = json.loads(row["extras"])
    return Content(row["text"], tuple(media), tuple(signals))


def stored_ids(row: sqlite3.Row | Mapping[str, Any]) -> Ids:
    return np.frombuffer(row["clues"], "<u4")


def _packed(ids: Ids) -> bytes:
    return ids.astype("<u4", copy=False).tobytes()
