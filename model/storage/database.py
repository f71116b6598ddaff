"""Opening the SQLite file, migrating it, and transactions."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from sqlite_utils import Database, Migrations

from model.storage.schema import MIGRATIONS

_LOCK_WAIT = 30.0  # Seconds. Far longer than any other process holds the write lock.
# Seconds for which long work holds the write lock, and then leaves it free. A waiting writer tries
# at least every 25 ms for its first 128 ms, so it cannot miss the first pause.
_HOLD, _PAUSE = 0.1, 0.026
_OLDEST_SQLITE = (3, 37)  # The first with STRICT tables. Older ones call the file malformed.
_PRAGMAS = ("journal_mode = WAL", "secure_delete = ON", "temp_store = MEMORY")


class DatabaseError(Exception):
    """The file cannot be used. The message says why, in one line."""


def check_sqlite() -> None:
    """Refuse an SQLite library that cannot read the schema."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        found = ".".join(map(str, sqlite3.sqlite_version_info))
        needed = ".".join(map(str, _OLDEST_SQLITE))
        raise DatabaseError(
            f"This Python has SQLite {found}, and spambadge needs {needed} or newer: upgrade the"
            " system's SQLite, install a Python that brings its own, or use the Docker image."
        )


def connect(path: str | Path) -> Database:
    """Open the file, or create it for its owner alone. SQLite gives its journals the same mode."""
    check_sqlite()
    try:
        # Closing any descriptor of a file drops the process's locks on it, so open only a new one.
        if str(path) != ":memory:" and not Path(path).exists():
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        with ExitStack() as on_failure:
            connection = sqlite3.connect(path, timeout=_LOCK_WAIT, isolation_level=None)
            on_failure.callback(connection.close)
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
            db = Database(connection, execute_plugins=False)
            migrate(db, MIGRATIONS)
            on_failure.pop_all()
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise DatabaseError(f"Cannot open the database {path}: {reason}.") from error
    return db


def migrate(db: Database, migrations: Migrations) -> None:
    """Apply what is pending, taking the write lock only if something is."""
    with closing(Database(memory=True, execute_plugins=False)) as empty:
        known = {migration.name for migration in migrations.pending(empty)}
    applied = {migration.name for migration in migrations.applied(db)}
    if applied - known:
        raise DatabaseError("The database is from a newer release of spambadge: upgrade to use it.")
    if known - applied:
        with transaction(db.conn):
            migrations.apply(db)


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """Do all of a block or none of it. The outermost takes the write lock at once."""
    nested = connection.in_transaction
    connection.execute("SAVEPOINT nested" if nested else "BEGIN IMMEDIATE")
    try:
        yield
        connection.execute("RELEASE nested" if nested else "COMMIT")
    except BaseException:
        if connection.in_transaction:  # On a full disk, SQLite has already rolled back.
            connection.execute("ROLLBACK TO nested" if nested else "ROLLBACK")
            if nested:
                connection.execute("RELEASE nested")
        raise


def in_steps(
    connection: sqlite3.Connection, work: Iterable[object], seconds: float = 0.02
) -> Iterator[None]:
    """Go through long work in transactions of about that length, and yield after each commit.

    `work` is a generator that yields wherever it may be cut.
    """
    remaining, more = iter(work), True
    while more:
        with transaction(connection):
            deadline = time.monotonic() + seconds
            more = any(time.monotonic() > deadline for _ in remaining)
        yield


def run_in_steps(connection: sqlite3.Connection, work: Iterable[object]) -> None:
    """Do all of long work, with pauses in which the running bot gets its turn to write."""
    for _ in in_steps(connection, work, _HOLD):
        time.sleep(_PAUSE)
