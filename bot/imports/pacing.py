"""Long work that leaves the running bot its turn to write."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from typing import TypeVar

from bot.store import Store

T = TypeVar("T")

# A waiting SQLite writer looks again every 25 ms for its first 128 ms, and more rarely after that.
_HOLD = 0.1
_GAP = 0.026
# Checkpoints move to the gaps. An import is synced once, as it ends, and its pages stay in memory.
_PRAGMAS = {"wal_autocheckpoint": 0, "synchronous": 1, "cache_size": -12_000}


def in_short_transactions(store: Store, items: Iterable[T], write: Callable[[T], object]) -> None:
    remaining = iter(items)
    with _tuned(store.db.conn):
        for first in remaining:
            with store.transaction():
                _write_for_a_moment(chain([first], remaining), write)
            resume_at = time.monotonic() + _GAP
            store.db.conn.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            time.sleep(max(0.0, resume_at - time.monotonic()))


@contextmanager
def _tuned(connection: sqlite3.Connection) -> Iterator[None]:
    with ExitStack() as restore:
        for name, value in _PRAGMAS.items():
            (before,) = connection.execute(f"PRAGMA {name}").fetchone()
            restore.callback(connection.execute, f"PRAGMA {name} = {before}")
            connection.execute(f"PRAGMA {name} = {value}")
        yield


def _write_for_a_moment(items: Iterator[T], write: Callable[[T], object]) -> None:
    deadline = time.monotonic() + _HOLD
    for item in items:
        write(item)
        if time.monotonic() > deadline:
            return
