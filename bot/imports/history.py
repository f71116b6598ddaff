"""The record of past imports: what each brought, so that none repeats and each can be undone."""

import time
from dataclasses import dataclass

from bot.imports.pacing import in_short_transactions
from bot.store import Store

_DELETE_ROWS = 1000


@dataclass(frozen=True)
class Entry:
    """What one import taught one chat."""

    import_id: int
    chat_id: int
    at: float
    files: str
    spam: int
    ham: int
    observed: int


def source_of(import_id: int) -> str:
    """The mark on everything that an import has taught."""
    return f"import:{import_id}"


class History:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._sql = store.db.conn.execute

    def entries(self) -> list[Entry]:
        return [Entry(*row) for row in self._sql("SELECT * FROM import_totals ORDER BY 1, 2")]

    def unfinished(self) -> list[int]:
        return [row[0] for row in self._sql("SELECT id FROM imports WHERE NOT finished")]

    def has(self, chat_id: int, fingerprint: int, kind: str) -> bool:
        sql = "SELECT 1 FROM import_rows WHERE chat_id = ? AND fingerprint = ? AND kind = ?"
        return self._sql(sql, (chat_id, fingerprint, kind)).fetchone() is not None

    def begin(self) -> int:
        with self._store.transaction():
            rows = self._sql("INSERT INTO imports (finished) VALUES (0) RETURNING id").fetchall()
        return int(rows[0][0])

    def add_row(
        self, import_id: int, chat_id: int, fingerprint: int, kind: str, regular_id: int | None
    ) -> None:
        sql = "INSERT OR IGNORE INTO import_rows VALUES (?, ?, ?, ?, ?)"
        self._sql(sql, (chat_id, fingerprint, kind, import_id, regular_id))

    def finish(self, import_id: int, files: str, totals: dict[int, tuple[int, int, int]]) -> None:
        """Keep an import. `totals` are each chat's spam, ham and observed messages."""
        with self._store.durable_transaction():
            self._sql("UPDATE imports SET finished = 1 WHERE id = ?", (import_id,))
            for chat_id, counts in totals.items():
                row = (import_id, chat_id, time.time(), files, *counts)
                self._sql("INSERT INTO import_totals VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def take_back(self, import_id: int) -> int:
        """Undo an import, and return how many messages were unlearned.

        It counts as unfinished from the first step, so being cut short here is made good too.
        """
        with self._store.transaction():
            self._sql("UPDATE imports SET finished = 0 WHERE id = ?", (import_id,))
            self._sql("DELETE FROM import_totals WHERE import_id = ?", (import_id,))
            self._store.members.unvouch(source_of(import_id))
        undone = self._store.filter.take_back(source_of(import_id))
        (rows,) = self._sql(
            "SELECT count(*) FROM import_rows WHERE import_id = ?", (import_id,)
        ).fetchone()
        steps = range(0, rows, _DELETE_ROWS)
        in_short_transactions(self._store, steps, lambda _: self._delete_some_rows(import_id))
        with self._store.transaction():
            self._sql("DELETE FROM imports WHERE id = ?", (import_id,))
        return undone

    def _delete_some_rows(self, import_id: int) -> None:
        self._sql(
            "DELETE FROM import_rows WHERE (chat_id, fingerprint, kind) IN"
            " (SELECT chat_id, fingerprint, kind FROM import_rows WHERE import_id = ? LIMIT ?)",
            (import_id, _DELETE_ROWS),
        )
