"""The table of recent and labelled messages."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sqlite_utils import Database

from bot.base.clock import HOUR, day_of
from bot.reading.message import Post
from bot.store.message import Item
from bot.store.stats import Counts, Figures
from bot.store.table import Table, assignments, columns, insertion
from model import Content, fingerprint, stems_of

KEEP_TEXT = 72 * HOUR


def content_columns(content: Content) -> dict[str, Any]:
    return {
        "text": content.text,
        "media": "\n".join(content.media),
        "signals": "\n".join(content.signals),
        "digest": fingerprint(content),
        "stems": stems_of(content.text),
    }


_SELECT = f"SELECT {columns(Item)} FROM items"


class Items(Table):
    """`add` and `update` keep the figures in step with the items."""

    def __init__(self, db: Database, figures: Figures) -> None:
        super().__init__(db)
        self._figures = figures

    def add(
        self,
        post: Post,
        content: Content,
        probability: float,
        *,
        now: float,
        checked: bool,
        regular: bool = False,
        ripe_at: float | None = None,
    ) -> Item:
        row: dict[str, Any] = {
            "chat_id": post.chat_id,
            "message_id": post.id,
            "album": post.album,
            "thread_id": post.thread_id,
            "sender_id": post.sender_id,
            "sender_name": post.sender_name,
            "sent_at": post.date,
            "seen_at": now,
            **content_columns(content),
            "probability": probability,
            "checked": checked,
            "regular": regular,
            "ripe_at": ripe_at,
            "erase_at": now + KEEP_TEXT,
        }
        cursor = self._sql(insertion("items", tuple(row)), tuple(row.values()))
        item = Item(cursor.lastrowid or 0, **row)
        self._figures.add(item.chat_id, day_of(now), item.counts, regular=regular, at=now)
        return item

    def update(self, item: Item, **changes: Any) -> Item:
        (changed,) = self.update_all([item], **changes)
        return changed

    def update_all(self, items: list[Item], **changes: Any) -> list[Item]:
        """Change items of one chat, starting from how they are stored: a copy may be older."""
        if not items:
            return []
        chat_id, changed = items[0].chat_id, []
        corrections: dict[tuple[int, bool], Counts] = defaultdict(Counts)
        for stored in self.get_all(chat_id, (item.id for item in items)):
            self._write(stored, changes)
            changed.append(new := replace(stored, **changes))
            if new.counts != stored.counts:
                corrections[day_of(stored.seen_at), stored.regular] += new.counts - stored.counts
        seen_at = max(item.seen_at for item in items)
        for (day, regular), counts in corrections.items():
            self._figures.add(chat_id, day, counts, regular=regular, at=seen_at)
        return changed

    def set_credit(self, item: Item, *, ripe_at: float | None, observation: int | None) -> None:
        """The one change that nearly every item gets. It alters no figure, so it is cheaper."""
        self._write(item, {"ripe_at": ripe_at, "observation": observation})

    def _write(self, item: Item, changes: dict[str, Any]) -> None:
        sql = f"UPDATE items SET {assignments(changes)} WHERE id = :id"
        self._sql(sql, {**changes, "id": item.id})

    def retire(self, item: Item) -> None:
        """Free an item's message id for a new version of the message."""
        if item.album and item.message_id:
            self.add_part(item, item.message_id)
        self.update(item, message_id=None, album=None)

    def _where(self, clause: str, *values: object) -> list[Item]:
        return [Item(*row) for row in self._sql(f"{_SELECT} WHERE {clause}", values)]

    def _first(self, clause: str, *values: object) -> Item | None:
        row = self._sql(f"{_SELECT} WHERE {clause}", values).fetchone()
        return Item(*row) if row else None

    def get(self, chat_id: int, item_id: int) -> Item | None:
        return self._first("id = ? AND chat_id = ?", item_id, chat_id)

    def get_all(self, chat_id: int, item_ids: Iterable[int]) -> list[Item]:
        """Those of these items that are still stored."""
        clause = "id IN (SELECT value FROM json_each(?)) AND +chat_id = ?"
        return self._where(clause, json.dumps(list(item_ids)), chat_id)

    def find(self, post: Post) -> Item | None:
        """The item that a message is, or is a part of."""
        if post.album:
            return self._first("chat_id = ? AND album = ?", post.chat_id, post.album)
        return self._first("chat_id = ? AND message_id = ?", post.chat_id, post.id)

    def add_part(self, item: Item, message_id: int) -> None:
        self._sql("REPLACE INTO parts VALUES (?, ?, ?)", (item.chat_id, message_id, item.id))

    def message_ids(self, item: Item) -> list[int]:
        if item.message_id is None:
            return []
        parts = self._sql("SELECT message_id FROM parts WHERE item_id = ?", (item.id,))
        return sorted({item.message_id, *(message_id for (message_id,) in parts)})

    def succeed(self, old: Item, new: Item) -> Item:
        """Give a message's new version the album parts, and the spent badge, of the retired one."""
        self._sql("UPDATE parts SET item_id = ? WHERE item_id = ?", (new.id, old.id))
        return self.update(new, announced_at=old.announced_at)

    def recent(self, chat_id: int, since: float, limit: int) -> list[Item]:
        """The latest items that still have their content, oldest first."""
        latest = self._where(
            "chat_id = ? AND message_id NOT NULL ORDER BY message_id DESC LIMIT ?", chat_id, limit
        )
        return [item for item in reversed(latest) if item.seen_at >= since and item.digest]

    def of_sender(self, item: Item, limit: int = -1) -> list[Item]:
        """The items of this item's sender, latest first."""
        clause = "chat_id = ? AND sender_id = ? ORDER BY id DESC LIMIT ?"
        return self._where(clause, item.chat_id, item.sender_id, limit)

    def said_by(self, chat_id: int, sender_ids: Iterable[int]) -> list[Item]:
        """These senders' items that wait for no admin, each one's oldest first."""
        clause = "chat_id = ? AND sender_id IN (SELECT value FROM json_each(?)) AND flag = ''"
        return self._where(clause, chat_id, json.dumps(list(sender_ids)))

    def repeats(self, item: Item) -> list[Item]:
        """The items with the same content, this one included."""
        return self._where("chat_id = ? AND digest = ? AND digest != 0", item.chat_id, item.digest)

    def penalised(self, chat_id: int, sender_id: int) -> list[Item]:
        return self._where("chat_id = ? AND sender_id = ? AND penalty != ''", chat_id, sender_id)

    def one_writer_topics(self, chat_id: int) -> set[int]:
        """The topics whose start is stored, and in which no message of anyone else's is left."""
        rows = self._sql(
            "SELECT thread_id FROM items WHERE chat_id = ? AND thread_id NOT NULL"
            " AND (message_id = thread_id OR NOT gone) GROUP BY thread_id"
            " HAVING max(message_id = thread_id) AND count(DISTINCT sender_id) = 1",
            (chat_id,),
        )
        return {thread_id for (thread_id,) in rows}

    def said_before(self, item: Item) -> bool:
        return bool(
            self._sql(
                "SELECT 1 FROM items WHERE chat_id = ? AND digest = ? AND digest != 0 AND id < ?",
                (item.chat_id, item.digest, item.id),
            ).fetchone()
        )

    def flagged(self, chat_id: int, limit: int = -1) -> list[Item]:
        """The items that wait for an admin, latest first."""
        return self._where("chat_id = ? AND flag != '' ORDER BY id DESC LIMIT ?", chat_id, limit)

    def in_wave(self, chat_id: int, wave: int, limit: int = -1) -> list[Item]:
        """A wave's undecided items, oldest first."""
        clause = "chat_id = ? AND flag != '' AND wave = ? ORDER BY id LIMIT ?"
        return self._where(clause, chat_id, wave, limit)

    def announced(self, chat_id: int, since: float, until: float, limit: int) -> list[Item]:
        """The items badged in that time that still wait or were part of a wave, latest first."""
        clause = (
            "chat_id = ? AND announced_at BETWEEN ? AND ? AND (flag != '' OR wave NOT NULL)"
            " ORDER BY announced_at DESC, wave_size DESC LIMIT ?"
        )
        return self._where(clause, chat_id, since, until, limit)

    def ripe(self, now: float, limit: int) -> list[Item]:
        return self._where("ripe_at <= ? ORDER BY ripe_at LIMIT ?", now, limit)

    def overdue(self, now: float, limit: int) -> list[Item]:
        """Some of the items whose time is up."""
        return self._where("erase_at <= ? LIMIT ?", now, limit)

    def remove(self, item: Item) -> None:
        self._sql("DELETE FROM parts WHERE item_id = ?", (item.id,))
        self._sql("DELETE FROM items WHERE id = ?", (item.id,))

    def trim(self, chat_id: int, keep: int) -> None:
        """Make a group's unlabelled items due for erasing, but for the latest `keep`."""
        self._sql(
            "UPDATE items SET erase_at = 0 WHERE erase_at > 0 AND id IN (SELECT id FROM items"
            " WHERE chat_id = ? ORDER BY message_id DESC LIMIT -1 OFFSET ?)",
            (chat_id, keep),
        )
