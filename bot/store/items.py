"""Recent messages, and what became of each. An album is one item."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from sqlite_utils import Database

from bot.clock import DAY, HOUR, day_of
from bot.post import Post
from bot.store.figures import Counts, Figures
from bot.store.table import Table, assignments, columns
from model import Content, fingerprint

KEEP_TEXT = 72 * HOUR
KEEP_BADGED = 30 * DAY  # without its text, so that a late edit earns no second badge


class Flag(StrEnum):
    """Why an item waits for an admin, most pressing first."""

    REMOVED = "removed"
    REPORTED = "reported"
    SUSPECTED = "suspected"
    DOUBTFUL = "doubtful"


@dataclass(frozen=True, slots=True)
class Item:
    id: int
    chat_id: int
    message_id: int | None  # None once the id means another version, or another chat
    album: str | None
    thread_id: int | None
    sender_id: int
    sender_name: str
    sent_at: float
    seen_at: float
    text: str
    media: str
    signals: str
    digest: int  # the content's fingerprint; 0 once it is erased
    probability: float  # as scored before any label
    checked: bool  # it counts in the figures: the bot judged it, and could have badged it
    regular: bool
    ripe_at: float | None  # when it earns its sender credit, unless it is challenged
    erase_at: float | None  # None while it carries a label
    badged: bool = False  # the verdict was spam
    announced_at: float | None = None  # when it had its one badge
    flag: str = ""
    outcome: str = ""  # "spam" or "ham", once an admin has decided
    gone: bool = False
    penalty: str = ""  # "mute" or "ban", while its sender bears one for it
    observation: int | None = None
    wave: int | None = None  # the id of the item that set its wave off
    wave_size: int = 0  # as it joined
    edited_text: str | None = None  # what it shows now, if it was edited while it waited
    edited_digest: int | None = None  # the fingerprint of what it shows, if that is not stored

    @property
    def shown_digest(self) -> int:
        return self.edited_digest or self.digest

    @property
    def content(self) -> Content:
        return Content(self.text, tuple(self.media.splitlines()), tuple(self.signals.splitlines()))

    @property
    def counts(self) -> Counts:
        """What it adds to its day's figures."""
        if not self.checked:
            return Counts()
        spam, ham = self.outcome == "spam", self.outcome == "ham"
        return Counts(1, 1, spam, ham) if self.badged else Counts(1, missed=spam)


def content_columns(content: Content) -> dict[str, Any]:
    return {
        "text": content.text,
        "media": "\n".join(content.media),
        "signals": "\n".join(content.signals),
        "digest": fingerprint(content),
    }


_SELECT = f"SELECT {columns(Item)} FROM items"
_GIVEN = columns(Item).split(", ")[1:18]
_INSERT = f"INSERT INTO items ({', '.join(_GIVEN)}) VALUES ({', '.join('?' * len(_GIVEN))})"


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
        row: tuple[Any, ...] = (
            *(post.chat_id, post.id, post.album, post.thread_id),
            *(post.sender_id, post.sender_name, post.date, now),
            *content_columns(content).values(),
            *(probability, checked, regular, ripe_at, now + KEEP_TEXT),
        )
        item = Item(self._sql(_INSERT, row).lastrowid or 0, *row)
        self._count(item, item.counts)
        return item

    def update(self, item: Item, **changes: Any) -> Item:
        """Change an item, starting from how it is stored: the caller's copy may be older."""
        (stored,) = self._where("id = ?", item.id)
        self._write(item, changes)
        changed = replace(stored, **changes)
        if changed.counts != stored.counts:
            self._count(stored, changed.counts - stored.counts)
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

    def _count(self, item: Item, counts: Counts) -> None:
        day = day_of(item.seen_at)
        self._figures.add(item.chat_id, day, counts, regular=item.regular, at=item.seen_at)

    def _where(self, clause: str, *values: object) -> list[Item]:
        return [Item(*row) for row in self._sql(f"{_SELECT} WHERE {clause}", values)]

    def _first(self, clause: str, *values: object) -> Item | None:
        row = self._sql(f"{_SELECT} WHERE {clause}", values).fetchone()
        return Item(*row) if row else None

    def get(self, chat_id: int, item_id: int) -> Item | None:
        return self._first("id = ? AND chat_id = ?", item_id, chat_id)

    def get_all(self, chat_id: int, item_ids: Iterable[int]) -> list[Item]:
        """Those of these items that are still stored."""
        return [item for item_id in item_ids if (item := self.get(chat_id, item_id))]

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
        return self._where(
            "chat_id = ? AND sender_id = ? ORDER BY id DESC LIMIT ?",
            *(item.chat_id, item.sender_id, limit),
        )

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
        """A wave's undecided items."""
        return self._where("chat_id = ? AND flag != '' AND wave = ? LIMIT ?", chat_id, wave, limit)

    def announced(self, chat_id: int, since: float, limit: int) -> list[Item]:
        """The items badged since then that still wait or were part of a wave, latest first."""
        return self._where(
            "chat_id = ? AND announced_at > ? AND (flag != '' OR wave NOT NULL)"
            " ORDER BY announced_at DESC, wave_size DESC LIMIT ?",
            *(chat_id, since, limit),
        )

    def ripe(self, now: float, limit: int) -> list[Item]:
        return self._where("ripe_at <= ? ORDER BY ripe_at LIMIT ?", now, limit)

    def erase_due(self, now: float, limit: int) -> bool:
        """Erase some items whose time is up. True while there may be more."""
        due = self._where("erase_at <= ? LIMIT ?", now, limit)
        for item in due:
            if item.announced_at and item.digest:
                blank = {"text": "", "media": "", "signals": "", "sender_name": "", "digest": 0}
                shown = {"edited_text": None, "edited_digest": item.shown_digest}
                self.update(item, **blank, **shown, flag="", erase_at=now + KEEP_BADGED)
            else:
                self._sql("DELETE FROM parts WHERE item_id = ?", (item.id,))
                self._sql("DELETE FROM items WHERE id = ?", (item.id,))
        return len(due) == limit

    def trim(self, chat_id: int, keep: int) -> None:
        """Make a group's unlabelled items due for erasing, but for the latest `keep`."""
        self._sql(
            "UPDATE items SET erase_at = 0 WHERE erase_at > 0 AND id IN (SELECT id FROM items"
            " WHERE chat_id = ? ORDER BY message_id DESC LIMIT -1 OFFSET ?)",
            (chat_id, keep),
        )
