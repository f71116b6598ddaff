"""Who labelled what in each group, with all that is needed to take it back."""

import json
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bot.store.table import Table, columns


class Credit(NamedTuple):
    """What an item had taught as ordinary talk, or when it was going to."""

    item_id: int
    ripe_at: float | None
    observation: int | None


@dataclass(frozen=True)
class Effects:
    """What a label changed besides the filter's counts."""

    flag: str = ""  # the item's flag and outcome before the label
    outcome: str = ""
    record: dict[str, Any] | None = None  # the sender's record, while this label keeps it wiped
    credits: list[Credit] = field(default_factory=list)  # taken from the sender and the copies
    swept: list[tuple[int, str]] = field(default_factory=list)  # items reflagged, and old flags
    settled: list[tuple[int, str]] = field(default_factory=list)  # the same, of those deleted
    offered: list[int] = field(default_factory=list)  # items that one tap removes
    banned: bool = False

    @property
    def size(self) -> int:
        """How many changes to other messages there are to put back."""
        return len(self.credits) + len(self.swept) + len(self.settled)


@dataclass(frozen=True)
class Ruling:
    id: int
    chat_id: int
    item_id: int
    admin_id: int
    admin_name: str
    spam: bool
    label_id: int
    at: float
    effects: Effects


_NAMES = columns(Ruling).split(", ")


def _ruling(row: tuple[Any, ...]) -> Ruling:
    values = dict(zip(_NAMES, row, strict=True))
    effects = json.loads(values.pop("effects"))
    effects["credits"] = [Credit(*credit) for credit in effects["credits"]]
    return Ruling(**values, effects=Effects(**effects))


class Rulings(Table):
    def add(self, ruling: Ruling) -> Ruling:
        """Store a ruling under a new id."""
        cursor = self._sql(
            "INSERT INTO rulings VALUES (NULL, :chat_id, :item_id, :admin_id, :admin_name, :spam,"
            " :label_id, :at, :effects)",
            {**vars(ruling), "effects": json.dumps(vars(ruling.effects))},
        )
        return replace(ruling, id=cursor.lastrowid or 0)

    def reread(self, ruling: Ruling) -> Ruling:
        """The ruling as it is now. Taking back one label can hand its effects to another."""
        (stored,) = self.latest(ruling.chat_id, id=ruling.id)
        return stored

    def amend(self, ruling: Ruling, **changes: Any) -> None:
        """Change a ruling's effects, starting from how they are stored."""
        effects = json.dumps(vars(self.reread(ruling).effects) | changes)
        self._sql("UPDATE rulings SET effects = ? WHERE id = ?", (effects, ruling.id))

    def remove(self, ruling: Ruling) -> None:
        self._sql("DELETE FROM rulings WHERE id = ?", (ruling.id,))

    def latest(self, chat_id: int, limit: int = -1, **where: int) -> list[Ruling]:
        """A group's rulings whose columns have these values, newest first."""
        matches = "".join(f" AND {name} = :{name}" for name in where)
        rows = self._sql(
            f"SELECT {columns(Ruling)} FROM rulings WHERE chat_id = :chat{matches}"
            " ORDER BY id DESC LIMIT :limit",
            {**where, "chat": chat_id, "limit": limit},
        )
        return list(map(_ruling, rows))

    def last(self, chat_id: int, **where: int) -> Ruling | None:
        return next(iter(self.latest(chat_id, 1, **where)), None)

    def later_against(self, ruling: Ruling, sender_id: int) -> Ruling | None:
        """The first spam label after this ruling that still stands against a sender."""
        (first,) = self._sql(
            "SELECT min(rulings.id) FROM items JOIN rulings ON item_id = items.id"
            " WHERE items.chat_id = ? AND sender_id = ? AND rulings.id > ?"
            " AND json_extract(effects, '$.record') NOT NULL",
            (ruling.chat_id, sender_id, ruling.id),
        ).fetchone()
        return self.last(ruling.chat_id, id=first) if first else None

    def count(self, chat_id: int) -> int:
        rows = self._sql("SELECT count(*) FROM rulings WHERE chat_id = ?", (chat_id,))
        return int(rows.fetchone()[0])

    def by_admin(self, chat_id: int) -> list[tuple[int, str, int, int]]:
        """Each admin's id, name, and number of spam and of ham labels, busiest first."""
        return self._sql(
            "SELECT admin_id, max(admin_name), sum(spam), sum(NOT spam) FROM rulings"
            " WHERE chat_id = ? GROUP BY admin_id ORDER BY count(*) DESC",
            (chat_id,),
        ).fetchall()
