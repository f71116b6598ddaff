"""Everything that is kept, in one SQLite file: the filter's counts and the bot's tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from bot.store.admins import Admins, Subscribers
from bot.store.groups import Groups
from bot.store.label_records import Rulings
from bot.store.members import Members
from bot.store.messages import Items
from bot.store.restrictions import Restrictions
from bot.store.schema import PASSING_TABLES, import_migrations, migrations
from bot.store.sends import Sends
from bot.store.stats import Figures
from bot.store.throttles import Throttles
from model import SpamFilter, migrate


class Store:
    def __init__(self, path: str | Path) -> None:
        self.filter = SpamFilter(path)
        self.db = db = self.filter.db
        migrate(db, migrations)
        migrate(db, import_migrations)
        self.transaction = self.filter.transaction
        self.groups = Groups(db)
        self.admins = Admins(db)
        self.subscribers = Subscribers(db)
        self.members = Members(db)
        self.figures = Figures(db)
        self.items = Items(db, self.figures)
        self.restrictions = Restrictions(db)
        self.rulings = Rulings(db)
        self.throttles = Throttles(db)
        self.sends = Sends(db)
        self.log_holds_forgotten = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.filter.close()

    @contextmanager
    def durable_transaction(self) -> Iterator[None]:
        """A transaction that outlasts a power cut, as do all those before it."""
        self.db.execute("PRAGMA synchronous = FULL")
        try:
            with self.transaction():
                yield
        finally:
            self.db.execute("PRAGMA synchronous = NORMAL")

    def flush_log(self) -> None:
        """Empty the write-ahead log, where erased text would linger, unless someone is reading."""
        (patience,) = self.db.execute("PRAGMA busy_timeout").fetchone()
        self.db.execute("PRAGMA busy_timeout = 0")
        blocked, _, _ = self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        self.log_holds_forgotten &= bool(blocked)
        self.db.execute(f"PRAGMA busy_timeout = {patience}")

    def forget(self, chat_id: int) -> None:
        """Erase all that is stored about a group. The bot's own messages there still go."""
        self.log_holds_forgotten = True
        with self.transaction():
            self.filter.forget(chat_id)
            self.db.execute("DELETE FROM groups WHERE id = ?", [chat_id])
            self.db.execute(
                "UPDATE notices SET remove_at = 0 WHERE chat_id = ? OR key GLOB ?",
                [chat_id, f"private:{chat_id}:*"],
            )
            for table in self._chat_tables() - {"notices", "outbox"}:
                self.db.execute(f"DELETE FROM [{table}] WHERE chat_id = ?", [chat_id])

    def move(self, old_id: int, new_id: int) -> None:
        """Carry a group over to the supergroup that it has become."""
        with self.transaction():
            self.filter.move(old_id, new_id)
            self.db.execute(
                "UPDATE OR REPLACE groups SET id = ?, former_id = id, supergroup = 1,"
                " left_at = NULL WHERE id = ?",
                [new_id, old_id],
            )
            self.db.execute(
                "UPDATE items SET message_id = NULL, album = NULL WHERE chat_id = ?", [old_id]
            )
            self.db.execute(
                "UPDATE notices SET key = replace(key, ?, ?)",
                [f"private:{old_id}:", f"private:{new_id}:"],
            )
            self.figures.move(old_id, new_id)
            for table in PASSING_TABLES:
                self.db.execute(f"DELETE FROM [{table}] WHERE chat_id = ?", [old_id])
            for table in self._chat_tables():
                self.db.execute(
                    f"UPDATE OR REPLACE [{table}] SET chat_id = ? WHERE chat_id = ?",
                    [new_id, old_id],
                )

    def _chat_tables(self) -> set[str]:
        """Every table with a `chat_id`, so that a new one cannot be overlooked."""
        return {table.name for table in self.db.tables if "chat_id" in table.columns_dict}
