"""Every row of an import, checked and set aside before anything is learned."""

import json
import pickle
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple, cast

from bot.base.clock import day_of
from bot.imports.formats.rows import FileError, Row
from bot.store.members import REGULAR_DAYS, REGULAR_MESSAGES
from model import SHARED, Content, fingerprint, is_substantial


class Kind(StrEnum):
    SPAM = "spam"
    HAM = "ham"
    OBSERVED = "observed"


class Skip(StrEnum):
    """Why a row teaches nothing. Each value follows a number, as in "3 with no text"."""

    EMPTY = "with no text"
    REPEATED = "repeating another row"
    OVERRULED = "that a later row labels the other way"
    IMPORTED = "imported before"
    SUSPECT = "that look like spam"


class StagedRow(NamedTuple):
    chat_id: int
    fingerprint: int
    kind: Kind
    content: Content
    at: float | None
    sender_id: int | None
    harmless: int  # this and the fields below are flags, which SQLite gives as 0 or 1
    overruled: int  # a later row gives the same content the other label
    suspect: int  # it is ordinary talk that looks like spam


_SCHEMA = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE rows (
        id INTEGER PRIMARY KEY, chat_id, fingerprint, kind, content, at, sender_id, harmless, day
    );
    CREATE TABLE suspects (fingerprint INTEGER PRIMARY KEY);
"""
_INSERT = """
    INSERT INTO rows (chat_id, fingerprint, kind, content, at, sender_id, harmless, day)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?)
"""
# A fingerprint is a hash, so its order is a shuffle that does not depend on the file's own order.
# Of rows with the same content, the last is the one that counts.
_DISTINCT = """
    SELECT chat_id, fingerprint, kind, content, at, sender_id, harmless, overruled,
           fingerprint IN suspects FROM (
        SELECT max(id) AS id,
               max(id) < max(max(id)) OVER (PARTITION BY fingerprint, chat_id) AS overruled
        FROM rows WHERE (kind = 'observed') = ? GROUP BY fingerprint, chat_id, kind
        ORDER BY fingerprint, chat_id
    ) AS latest CROSS JOIN rows USING (id)
"""
_REGULARS = """
    SELECT chat_id, sender_id FROM rows WHERE day IS NOT NULL AND fingerprint NOT IN suspects
    GROUP BY chat_id, sender_id HAVING count(DISTINCT fingerprint) >= ? AND count(DISTINCT day) >= ?
"""


class Staging:
    """A scratch database on disk, which SQLite deletes however the process ends."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.executescript(_SCHEMA)
        self.read: Counter[Kind] = Counter()  # the rows that are not empty
        self.empty = 0

    def close(self) -> None:
        self._db.close()

    def add(self, rows: Iterable[Row], chat_id: int | None) -> None:
        """Set rows aside for this chat, or else for the one that each names, or else for all."""
        for row in rows:
            if row.is_empty:
                self.empty += 1
                continue
            if row.spam is None and not row.chat_id and chat_id is None:
                raise FileError(
                    "An export in HTML does not say its group's id: give it with --chat."
                )
            kind = Kind.OBSERVED if row.spam is None else Kind.SPAM if row.spam else Kind.HAM
            self.read[kind] += 1
            chat = (row.chat_id or SHARED) if chat_id is None else chat_id
            key = chat, fingerprint(row.content), kind.value
            details = row.at, row.sender_id, row.harmless, _counted_day(row)
            self._db.execute(_INSERT, (*key, _packed(row.content), *details))

    def redirect(self, successors: dict[int, int]) -> None:
        """Send what is meant for a group to the supergroup that it has become."""
        self._db.execute(
            "UPDATE rows SET chat_id = moved.value FROM json_each(?) AS moved"
            " WHERE chat_id = CAST(moved.key AS INTEGER)",
            (json.dumps(successors),),
        )

    def shuffled(self, *, observed: bool) -> Iterator[StagedRow]:
        """The labelled rows, or else the ordinary talk, without repeats.

        They are sorted before this returns, so that no transaction waits for the sorting.
        """
        self._db.execute(
            "CREATE INDEX IF NOT EXISTS rows_order ON rows (fingerprint, chat_id, kind)"
        )
        return (
            StagedRow(chat_id, key, Kind(kind), _unpacked(content), *rest)
            for chat_id, key, kind, content, *rest in self._db.execute(_DISTINCT, (observed,))
        )

    def suspect(self, row: StagedRow) -> None:
        self._db.execute("INSERT OR IGNORE INTO suspects VALUES (?)", (row.fingerprint,))

    def regulars(self) -> set[tuple[int, int]]:
        """The (chat, sender) pairs who wrote enough, suspects aside, to count as regulars."""
        return set(self._db.execute(_REGULARS, (REGULAR_MESSAGES, REGULAR_DAYS)))


def _packed(content: Content) -> str | bytes:
    """Nearly every row is a text alone."""
    has_more = content.media or content.signals or content.pictures
    return pickle.dumps(content) if has_more else content.text


def _unpacked(packed: str | bytes) -> Content:
    return Content(packed) if isinstance(packed, str) else cast(Content, pickle.loads(packed))


def _counted_day(row: Row) -> int | None:
    """The day on which a message counts towards making its sender a regular, if it does."""
    if row.sender_id is None or row.at is None or not is_substantial(row.content.text):
        return None
    return day_of(row.at)
