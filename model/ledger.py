"""Messages that were taught, each with what it added to the counts, so that it can be undone."""

import json
import sqlite3
from collections.abc import Mapping
from typing import Any

import numpy as np

from model.clues import Reading
from model.counts import Counts
from model.evidence import Evidence, examine
from model.table import Ids, Table
from model.values import Content


class Ledger:
    """The part that labels and observations share. Call its writers inside a transaction."""

    table: str

    def __init__(self, connection: sqlite3.Connection, counts: Counts, starter: Table) -> None:
        self._connection = connection
        self._counts = counts
        self._starter = starter

    def evidence(self, chat_id: int, reading: Reading) -> Evidence:
        return examine(reading, self._starter, self._counts.learned(chat_id))

    def select(self, clause: str, *parameters: object) -> sqlite3.Cursor:
        cursor = self._connection.cursor()
        cursor.row_factory = sqlite3.Row
        return cursor.execute(f"SELECT * FROM {self.table} WHERE {clause}", parameters)

    def get(self, row_id: int) -> sqlite3.Row | None:
        row: sqlite3.Row | None = self.select("id = ?", row_id).fetchone()
        return row

    def set_counted(self, row: sqlite3.Row | None, counted: bool) -> None:
        """Put a message's contribution into the counts or take it out, unless that is done."""
        if row is not None and row["counted"] != counted:
            self._count(row, 1 if counted else -1)
            sql = f"UPDATE {self.table} SET counted = ? WHERE id = ?"
            self._connection.execute(sql, (counted, row["id"]))

    def remove(self, row: sqlite3.Row) -> None:
        if row["counted"]:
            self._count(row, -1)
        self._delete(row)

    def _insert(self, reading: Reading, **columns: object) -> int:
        """Store a message and count it. An `id` among the columns replaces that row."""
        content = reading.content
        columns |= {
            "text": content.text.encode(errors="ignore").decode(),  # SQLite refuses surrogates.
            "extras": json.dumps((content.media, content.signals)),
            "clues": reading.ids.astype("<u4", copy=False).tobytes(),
            "counted": True,
        }
        names, marks = ", ".join(columns), ", ".join("?" * len(columns))
        sql = f"INSERT OR REPLACE INTO {self.table} ({names}) VALUES ({marks})"
        row_id = self._connection.execute(sql, tuple(columns.values())).lastrowid
        assert row_id is not None
        self._count(columns, 1)
        return row_id

    def _delete(self, row: sqlite3.Row) -> None:
        self._connection.execute(f"DELETE FROM {self.table} WHERE id = ?", (row["id"],))

    def _count(self, row: sqlite3.Row | Mapping[str, Any], sign: int) -> None:
        change = Table.of_message(stored_ids(row), row["kind"], sign * row["weight"], sign)
        self._counts.add(row["chat_id"], change)


def content_of(row: sqlite3.Row) -> Content:
    media, signals = json.loads(row["extras"])
    return Content(row["text"], tuple(media), tuple(signals))


def stored_ids(row: sqlite3.Row | Mapping[str, Any]) -> Ids:
    return np.frombuffer(row["clues"], "<u4")
