"""The record of past imports: what each brought, so that none repeats and each can be undone."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple, cast

from filelock import FileLock, Timeout

from bot.base.errors import UserError
from bot.imports.staging import Kind, StagedRow
from bot.store import Store
from model import run_in_steps

_DELETE_SOME_ROWS = """
    DELETE FROM import_rows WHERE (chat_id, fingerprint, kind) IN
        (SELECT chat_id, fingerprint, kind FROM import_rows WHERE import_id = ? LIMIT 1000)
"""


class ImportTotals(NamedTuple):
    """What one import taught one chat."""

    import_id: int
    chat_id: int
    at: float
    files: str
    spam: int
    ham: int
    observed: int


def source_of(import_id: int) -> str:
    """The `source` of an import's labels, observations and regulars, by which they are undone."""
    return f"import:{import_id}"


class ImportHistory:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._imports = store.db.table("imports")
        self._totals = store.db.table("import_totals")

    def totals(self) -> list[ImportTotals]:
        return [ImportTotals(**r) for r in self._totals.rows_where(order_by="import_id, chat_id")]

    def begin(self) -> int:
        """Record an unfinished import, and return its number."""
        with self.store.transaction():
            return cast(int, self._imports.insert({"finished": False}).last_pk)

    def add_row(self, import_id: int, row: StagedRow, regular_id: int | None) -> bool:
        """Record a row, or return False if an earlier import brought it.

        This runs for every row, so it uses plain SQL. `regular_id` is the regular who wrote it.
        """
        cursor = self.store.db.conn.execute(
            "INSERT OR IGNORE INTO import_rows (chat_id, fingerprint, kind, import_id, regular_id)"
            " VALUES (?, ?, ?, ?, ?)",
            (row.chat_id, row.fingerprint, row.kind, import_id, regular_id),
        )
        return cursor.rowcount == 1

    def finish(self, import_id: int, files: str, taught: dict[int, Counter[Kind]]) -> None:
        """Keep an import. From here on it outlasts a power cut."""
        with self.store.durable_transaction():
            self._imports.update(import_id, {"finished": True})
            for chat_id, kinds in taught.items():
                entry = {"import_id": import_id, "chat_id": chat_id, "at": time.time()}
                self._totals.insert({**entry, "files": files, **{k.value: kinds[k] for k in Kind}})

    def take_back(self, import_id: int) -> int:
        """Undo an import, and return how many messages were unlearned.

        It is marked as unfinished first, so that the next run completes an undo that is killed.
        """
        with self.store.transaction():
            self._imports.update(import_id, {"finished": False})
            self._totals.delete_where("import_id = ?", [import_id])
            self.store.members.unvouch(source_of(import_id))
        undone = self.store.filter.take_back(source_of(import_id))
        run_in_steps(self.store.db.conn, self._delete_rows(import_id))
        with self.store.durable_transaction():
            self._imports.delete(import_id)
        return undone

    def _delete_rows(self, import_id: int) -> Iterator[None]:
        while self.store.db.execute(_DELETE_SOME_ROWS, [import_id]).rowcount:
            yield


def import_lock(path: Path) -> AbstractContextManager[object]:
    """Keeps imports out of a database."""
    try:
        return FileLock(f"{path.resolve()}.import.lock", blocking=False, mode=0o600).acquire()
    except Timeout:
        raise UserError("An import is running. Try again when it has ended.") from None


@contextmanager
def open_history(path: Path, note: Callable[[str], None]) -> Iterator[ImportHistory]:
    """Open the database and keep other imports out. An unfinished one was killed, and is undone."""
    with Store(path) as store, import_lock(path):
        history = ImportHistory(store)
        for killed in list(store.db.table("imports").rows_where("NOT finished")):
            note("Taking back an import that was cut short.")
            history.take_back(killed["id"])
        yield history
