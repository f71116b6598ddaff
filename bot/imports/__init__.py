"""Imports: all or nothing, once only, and beside the running bot.

Rows are first set aside in a `Staging`, so that a bad one is found before anything is kept. They
are then taught in short transactions, under a mark by which the whole import can be taken back.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.base.errors import UserError
from bot.imports.history import Entry, History
from bot.imports.staging import Kind, Skip, Staged, Staging
from bot.imports.teaching import Result, Teaching, Track
from bot.store import Store

__all__ = ["Entry", "History", "Kind", "Result", "Skip", "Staged", "Staging", "exclusive", "teach"]


@contextmanager
def exclusive(db_path: Path) -> Iterator[None]:
    """Be the only import. Any that is unfinished while this is held was killed."""
    lock = FileLock(f"{db_path.resolve()}.import.lock", blocking=False, mode=0o600)
    try:
        lock.acquire()
    except Timeout:
        raise UserError("Another import is running. Try again when it has ended.") from None
    try:
        yield
    finally:
        lock.release()


def teach(store: Store, staging: Staging, files: str, track: Track) -> Result:
    """Teach all of the staged rows, or none. Call it inside `exclusive`."""
    history = History(store)
    import_id = history.begin()
    is_kept = False
    try:
        result = Teaching(store, history, staging, import_id).run(track)
        if result.taught:
            totals = {
                chat_id: (counts[Kind.SPAM], counts[Kind.HAM], counts[Kind.OBSERVED])
                for chat_id, counts in result.taught.items()
            }
            history.finish(import_id, files, totals)
            is_kept = True
        return result
    finally:
        if not is_kept:
            history.take_back(import_id)
