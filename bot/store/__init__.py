"""Everything that is kept, in one SQLite file: the filter's counts and the bot's tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from bot.store.admins import Admins, Subscribers
from bot.store.block_list import BlockList
from bot.store.groups import Groups
from bot.store.label_records import LabelRecords
from bot.store.life_cycle import Messages
from bot.store.members import Members
from bot.store.pictures import Pictures
from bot.store.restrictions import Restrictions
from bot.store.schema import MIGRATIONS
from bot.store.sender_tallies import SenderTallies
from bot.store.stats import DailyStats
from bot.store.teams import Teams
from bot.store.throttles import Throttles
from model import SpamFilter, migrate

# Dropped when a group becomes a supergroup, where message ids and Telegram's limits start afresh.
_NOT_MOVED = {"album_parts", "throttles", "bot_messages", "outbox"}


class Store:
    def __init__(self, path: str | Path) -> None:
        self.filter = SpamFilter(path)
        self.db = db = self.filter.db
        migrate(db, MIGRATIONS)
        self.transaction = self.filter.transaction
        self.groups = Groups(db)
        self.teams = Teams(db, self.groups)
        self.admins = Admins(db)
        self.subscribers = Subscribers(db)
        self.members = Members(db)
        self.stats = DailyStats(db)
        self.sender_tallies = SenderTallies(db)
        self.messages = Messages(db, self.stats, self.sender_tallies)
        self.pictures = Pictures(db)
        self.block_list = BlockList(db)
        self.restrictions = Restrictions(db)
        self.label_records = LabelRecords(db)
        self.throttles = Throttles(db)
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

    def flush_log(self, *, wait: bool = False) -> None:
        """Empty the write-ahead log, where erased text would linger. A reader can prevent that."""
        (patience,) = self.db.execute("PRAGMA busy_timeout").fetchone()
        self.db.execute(f"PRAGMA busy_timeout = {patience if wait else 0}")
        blocked, _, _ = self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        self.log_holds_forgotten &= bool(blocked)
        self.db.execute(f"PRAGMA busy_timeout = {patience}")

    def note_left(self, chat_id: int, now: float) -> None:
        """The bot is no longer in a chat, which so drops out of its team or dissolves it."""
        if self.groups.get(chat_id):
            self.teams.leave(chat_id)
            self.groups.update(chat_id, left_at=now)

    def forget(self, chat_id: int) -> None:
        """Erase all that is stored about a group, and have the bot's messages about it deleted."""
        self.log_holds_forgotten = True
        with self.transaction():
            self.filter.forget(chat_id)
            self.teams.leave(chat_id)
            self.db.table("groups").delete_where("id = ?", [chat_id])
            sql = "UPDATE bot_messages SET remove_at = 0 WHERE ? IN (chat_id, group_id)"
            self.db.execute(sql, [chat_id])
            for name in self._chat_tables() - {"bot_messages", "outbox"}:
                self.db.table(name).delete_where("chat_id = ?", [chat_id])

    def move(self, old_id: int, new_id: int) -> None:
        """Carry a group over to the supergroup that it has become."""
        with self.transaction():
            self.filter.move(old_id, new_id)
            self.groups.move(old_id, new_id)
            self.teams.move(old_id, new_id)
            self.stats.move(old_id, new_id)
            self.sender_tallies.move(old_id, new_id)
            self.messages.lose_telegram_ids(old_id)
            ids = [new_id, old_id]
            self.db.execute("UPDATE bot_messages SET group_id = ? WHERE group_id = ?", ids)
            for name in self._chat_tables() - _NOT_MOVED:
                sql = f"UPDATE OR REPLACE [{name}] SET chat_id = ? WHERE chat_id = ?"
                self.db.execute(sql, ids)
            for name in _NOT_MOVED:
                self.db.table(name).delete_where("chat_id = ?", [old_id])

    def _chat_tables(self) -> set[str]:
        """The bot's tables that have a `chat_id`, except jobs, which are updates half handled."""
        own = (table for table in self.db.tables if not table.name.startswith(("model_", "jobs")))
        return {table.name for table in own if "chat_id" in table.columns_dict}
