"""How the filter has done in each group, day by day."""

from typing import NamedTuple

from sqlite_utils import Database


class Stats(NamedTuple):
    checked: int = 0
    badged: int = 0
    confirmed: int = 0  # badged, and an admin agreed
    rejected: int = 0  # badged, and an admin did not
    missed: int = 0  # not badged, and an admin called it spam
    removed: int = 0  # badged, and deleted automatically
    unreviewed: int = 0  # removed, and no admin has decided since
    banned: int = 0  # its sender was banned for it, by the bot or through it

    def by_name(self) -> dict[str, int]:
        named = {**self._asdict(), "undecided": self.badged - self.confirmed - self.rejected}
        return {name: count for name, count in named.items() if name != "unreviewed"}


_COLUMNS = ", ".join(Stats._fields)
# A ban that is lifted may be from before bans were counted.
_SUMS = ", ".join(f"{name} = max(0, {name} + excluded.{name})" for name in Stats._fields)
_MARKS = ", ".join("?" * len(Stats._fields))
_ADD = f"""INSERT INTO daily_stats (chat_id, day, {_COLUMNS}) VALUES (?, ?, {_MARKS})
           ON CONFLICT DO UPDATE SET {_SUMS}"""


def total(stats: list[Stats]) -> Stats:
    return Stats(*map(sum, zip(*stats, strict=True)))


class DailyStats:
    def __init__(self, db: Database) -> None:
        self._sql, self._table = db.conn.execute, db.table("daily_stats")

    def add(self, chat_id: int, day: int, stats: Stats) -> None:
        """Count a message, or correct how some were counted."""
        self._sql(_ADD, (chat_id, day, *stats))

    def by_day(self, chat_id: int) -> dict[int, Stats]:
        rows = self._table.rows_where("chat_id = ?", [chat_id], select=f"day, {_COLUMNS}")
        return {row.pop("day"): Stats(**row) for row in rows}

    def move(self, old_id: int, new_id: int) -> None:
        """Add one chat's days to another's."""
        for day, stats in self.by_day(old_id).items():
            self.add(new_id, day, stats)
        self._table.delete_where("chat_id = ?", [old_id])
