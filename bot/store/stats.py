"""How the filter has done in each group, day by day."""

from dataclasses import astuple, dataclass

from bot.store.table import Table, columns


@dataclass(frozen=True, slots=True)
class Counts:
    checked: int = 0
    badged: int = 0
    confirmed: int = 0  # badged, and an admin agreed
    rejected: int = 0  # badged, and an admin did not
    missed: int = 0  # not badged, and an admin called it spam

    @property
    def undecided(self) -> int:
        return self.badged - self.confirmed - self.rejected

    def __add__(self, other: "Counts") -> "Counts":
        return self - (Counts() - other)

    def __sub__(self, other: "Counts") -> "Counts":
        return Counts(
            self.checked - other.checked,
            self.badged - other.badged,
            self.confirmed - other.confirmed,
            self.rejected - other.rejected,
            self.missed - other.missed,
        )


_NAMES = columns(Counts).split(", ")
_ADD = "INSERT INTO days VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET " + ", ".join(
    f"{name} = {name} + excluded.{name}" for name in _NAMES
)
_TOTAL = "SELECT " + ", ".join(f"coalesce(sum({name}), 0)" for name in _NAMES) + " FROM days"


class Figures(Table):
    def add(self, chat_id: int, day: int, counts: Counts, *, regular: bool, at: float) -> None:
        """Count a message that was seen at that time, or correct how it was counted."""
        checked, confirmed, missed = counts.checked, counts.confirmed, counts.missed
        self._sql(_ADD, (chat_id, day, checked, counts.badged, confirmed, counts.rejected, missed))
        who = "regular" if regular else "newcomer"
        self._sql(
            f"UPDATE groups SET {who}_messages = {who}_messages + ?, {who}_spam = {who}_spam + ?,"
            " last_seen = max(coalesce(last_seen, 0), ?) WHERE id = ?",
            (checked, confirmed + missed, at, chat_id),
        )

    def total(self, chat_id: int, first_day: int = 0) -> Counts:
        rows = self._sql(f"{_TOTAL} WHERE chat_id = ? AND day >= ?", (chat_id, first_day))
        return Counts(*rows.fetchone())

    def by_day(self, chat_id: int, first_day: int) -> dict[int, Counts]:
        rows = self._sql(
            f"SELECT day, {columns(Counts)} FROM days WHERE chat_id = ? AND day >= ?",
            (chat_id, first_day),
        )
        return {day: Counts(*counts) for day, *counts in rows}

    def move(self, old_id: int, new_id: int) -> None:
        """Add one chat's days to another's."""
        for day, counts in self.by_day(old_id, 0).items():
            self._sql(_ADD, (new_id, day, *astuple(counts)))
        self._sql("DELETE FROM days WHERE chat_id = ?", (old_id,))
