"""Messages that were learned, each with what it added to the counts, so that it can be undone."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from model.scoring.counts import CountTable, total
from model.storage.segments import Segments
from model.text.clues import VARIANT, Analysis
from model.text.words import word_ids
from model.types import Content, Ids


class TrainingLog:
    """What labels and observations have in common. Call its writers inside a transaction."""

    table: str
    variant_id_count: int  # How many ids of its variant key a message is counted under.

    def __init__(self, connection: sqlite3.Connection, segments: Segments) -> None:
        self.connection, self.segments = connection, segments

    def select(self, clause: str, *parameters: object) -> sqlite3.Cursor:
        cursor = self.connection.cursor()
        cursor.row_factory = sqlite3.Row
        return cursor.execute(f"SELECT * FROM {self.table} WHERE {clause}", parameters)

    def first(self, clause: str, *parameters: object) -> sqlite3.Row | None:
        return next(self.select(f"{clause} LIMIT 1", *parameters), None)

    def get(self, row_id: int) -> sqlite3.Row | None:
        return self.first("id = ?", row_id)

    def ids_to_count(self, analysis: Analysis) -> Ids:
        ids, words = analysis.ids, np.array(word_ids(analysis.tokens), np.uint32)
        kept = ids[: VARIANT.start + self.variant_id_count], ids[VARIANT.stop :], words
        return np.concatenate(kept, dtype="<u4")

    def add(self, analysis: Analysis, **columns: Any) -> int:
        """Store a message with these further columns, count it, and return its id."""
        content = analysis.content
        columns |= {
            "text": content.text.encode(errors="ignore").decode(),  # SQLite refuses surrogates.
            "extras": json.dumps((content.media, content.signals)),
            "clues": self.ids_to_count(analysis).tobytes(),
            "counted": True,
        }
        names, marks = ", ".join(columns), ", ".join("?" * len(columns))
        sql = f"INSERT INTO {self.table} ({names}) VALUES ({marks})"
        row_id = self.connection.execute(sql, tuple(columns.values())).lastrowid
        assert row_id is not None
        self.segments.add(columns["chat_id"], counts_of(columns, 1))
        return row_id

    def set_counted(self, rows: Iterable[sqlite3.Row | None], counted: bool) -> None:
        """Put messages into the counts or take them out, skipping those for which that is done."""
        changes: dict[int, list[CountTable]] = defaultdict(list)
        for row in rows:
            if row is not None and row["counted"] != counted:
                changes[row["chat_id"]].append(counts_of(row, 1 if counted else -1))
                sql = f"UPDATE {self.table} SET counted = ? WHERE id = ?"
                self.connection.execute(sql, (counted, row["id"]))
        for chat_id, tables in changes.items():
            self.segments.add(chat_id, total(tables))

    def remove(self, row: sqlite3.Row) -> None:
        if row["counted"]:
            self.segments.add(row["chat_id"], counts_of(row, -1))
        self.connection.execute(f"DELETE FROM {self.table} WHERE id = ?", (row["id"],))


def counts_of(row: sqlite3.Row | Mapping[str, Any], sign: int) -> CountTable:
    """What a stored message adds to the counts or, with a sign of -1, what undoes that."""
    return CountTable.of_message(stored_ids(row), row["kind"], sign * row["weight"], sign)


def content_of(row: sqlite3.Row) -> Content:
    media, signals = json.loads(row["extras"])
    return Content(row["text"], tuple(media), tuple(signals))


def stored_ids(row: sqlite3.Row | Mapping[str, Any]) -> Ids:
    return np.frombuffer(row["clues"], "<u4")
