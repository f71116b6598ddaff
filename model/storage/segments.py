"""Each chat's counts, stored in SQLite as a few segments that add up to them.

A change is a small new segment, merged with those near its size, as in a log-structured merge
tree. So learning writes a page or two where a row per clue would write one per clue, and scoring
searches a few sorted arrays however much has been learned.

A segment never changes, and its tag is random and so never reused. A cached one therefore cannot
go stale, after a rollback or another process's write: every read asks SQLite which ones count.
"""

import json
import secrets
import sqlite3
from collections import OrderedDict

from model.scoring.counts import CountTable
from model.types import SHARED

_GROWTH = 16  # Each segment is this many times the next smaller one, so a chat has about three.
_BATCH, _BATCH_GROWTH = (
    10_000,
    2,
)  # A change of this many clues comes from an import's many batches.
_SMALLEST = 1000  # Clues. Rewriting a segment this small costs less than searching it apart.
_LARGEST = 500_000  # Clues. Making a larger segment takes too much memory and holds the lock.
_WORTH_SPLITTING = 200_000  # Clues.
CACHE_BYTES = 32 * 2**20  # About a hundred busy groups; reading one back takes well under 1 ms.

_TAGS = """SELECT tag FROM model_counts WHERE chat_id = ?1
           UNION ALL SELECT tag FROM model_counts WHERE chat_id = ?2 AND ?1 != ?2"""
_DATA = """SELECT tag, iif(tag IN (SELECT value FROM json_each(?)), NULL, data)
           FROM model_counts WHERE chat_id IN (?, ?)"""


class Segments:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute
        self._cache: OrderedDict[int, CountTable] = OrderedDict()
        self._cached_bytes = 0

    def of(self, chat_id: int, *, shared: bool = False) -> list[CountTable]:
        """A chat's segments and, if asked, those of the shared layer too."""
        return list(self._read(chat_id, SHARED if shared else chat_id).values())

    def add(self, chat_id: int, change: CountTable) -> None:
        """Add to a chat's counts. Call it inside a transaction."""
        segments = self._read(chat_id, chat_id)
        growth = _GROWTH if len(change) < _BATCH else _BATCH_GROWTH
        for tag, segment in sorted(segments.items(), key=lambda item: len(item[1])):
            if len(segment) > min(growth * len(change) + _SMALLEST, _LARGEST - len(change)):
                break
            change += segment
            self._execute("DELETE FROM model_counts WHERE chat_id = ? AND tag = ?", (chat_id, tag))
            self._evict(tag)
        # A few large counts would double the memory that all the others take.
        for part in change.split_off_large() if len(change) > _WORTH_SPLITTING else [change]:
            self._insert(chat_id, part, in_use=len(segments) + 2)

    def _insert(self, chat_id: int, change: CountTable, in_use: int) -> None:
        if len(change):
            tag = secrets.randbits(63)
            sql = "INSERT INTO model_counts (chat_id, tag, data) VALUES (?, ?, ?)"
            self._execute(sql, (chat_id, tag, change.to_bytes()))
            self._remember(tag, change, in_use)

    def _read(self, chat_id: int, other_id: int) -> dict[int, CountTable]:
        tags = self._execute(_TAGS, (chat_id, other_id)).fetchall()
        held = {}
        for (tag,) in tags:
            if tag in self._cache:
                self._cache.move_to_end(tag)
                held[tag] = self._cache[tag]
        if len(held) == len(tags):
            return held
        # List the segments again with the missing data, in one statement and so one snapshot.
        rows = self._execute(_DATA, (json.dumps(list(held)), chat_id, other_id))
        found = {tag: held[tag] if data is None else _parse(data) for tag, data in rows}
        for tag in found.keys() - held.keys():
            self._remember(tag, found[tag], in_use=len(found))
        return found

    def _remember(self, tag: int, segment: CountTable, in_use: int) -> None:
        """Cache a segment. The latest `in_use` stay past the limit, as one chat needs them all."""
        self._evict(tag)
        self._cache[tag] = segment
        self._cached_bytes += _footprint(segment)
        while self._cached_bytes > CACHE_BYTES and len(self._cache) > in_use:
            self._evict(next(iter(self._cache)))

    def _evict(self, tag: int) -> None:
        if tag in self._cache:
            self._cached_bytes -= _footprint(self._cache.pop(tag))


def _parse(data: bytes) -> CountTable:
    try:
        return CountTable.from_bytes(data)
    except (TypeError, ValueError) as error:
        raise sqlite3.DatabaseError("database is corrupt: its counts cannot be read") from error


def _footprint(segment: CountTable) -> int:
    return segment.ids.nbytes + segment.rows.nbytes + 600  # Python's objects take about 600 bytes.
