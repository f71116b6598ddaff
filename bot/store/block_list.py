"""The operator's list of spammers' accounts. A million ids are one row, and 8 MB of memory."""

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

Ids = NDArray[np.int64]  # sorted


class BlockList:
    def __init__(self, db: Database) -> None:
        self._sql = db.conn.execute
        self._ids: Ids | None = None

    def __contains__(self, account_id: int) -> bool:
        if self._ids is None:
            row = self._sql("SELECT ids FROM block_list").fetchone()
            self._ids = np.frombuffer(row[0] if row else b"", "<i8")
        ids = self._ids
        return bool(len(ids) and ids.take(ids.searchsorted(account_id), mode="clip") == account_id)

    def status(self) -> tuple[str, float, int]:
        """Where it came from, when, and how many ids it has."""
        row = self._sql("SELECT source, at, length(ids) / 8 FROM block_list").fetchone()
        return (row[0], row[1], row[2]) if row else ("", 0, 0)

    def replace(self, source: str, now: float, ids: Ids) -> None:
        self.clear()
        self._sql("INSERT INTO block_list VALUES (?, ?, ?)", (source, now, ids.astype("<i8").data))

    def clear(self) -> None:
        self._sql("DELETE FROM block_list")
        self._ids = None
