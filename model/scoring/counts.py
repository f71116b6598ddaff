"""An immutable table of counts by clue id, searched and merged in bulk."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from model.text.clues import distinct
from model.types import Ids

Rows = NDArray[np.signedinteger]

# A clue's row has two columns for each kind of message. `row[kind]` sums the training weights of
# the messages that held the clue, and `row[MESSAGES + kind]` is the number of those messages.
SPAM, HAM, OBSERVED = range(3)
MESSAGES, COLUMNS = 3, 6


@dataclass(frozen=True, slots=True, eq=False)
class CountTable:
    """Sorted ids and a row of counts for each. One more row, of zeros, answers for all others."""

    ids: Ids
    rows: Rows

    @classmethod
    def of(cls, ids: Ids, rows: Rows) -> "CountTable":
        """Make a table from sorted, distinct ids and their rows."""
        return cls(ids, np.concatenate((rows, _NO_COUNTS), dtype=np.int32))

    @classmethod
    def of_message(cls, ids: Ids, kind: int, weight: int, messages: int) -> "CountTable":
        """What one message adds to its clues or, with negative numbers, takes away."""
        ids = distinct(ids.copy())
        rows = np.zeros((len(ids) + 1, COLUMNS), np.int32)
        rows[:-1, kind], rows[:-1, MESSAGES + kind] = weight, messages
        return cls(ids, rows)

    @classmethod
    def from_bytes(cls, data: bytes) -> "CountTable":
        size, width = np.frombuffer(data, "<u4", 2).tolist()
        ids = np.frombuffer(data, "<u4", size, offset=8)
        rows = np.frombuffer(data, f"<i{width}", offset=8 + ids.nbytes)
        return cls(ids, rows.reshape(size + 1, COLUMNS))

    def to_bytes(self) -> bytes:
        """Pack the size, the bytes in each count (two if that is enough), the ids and the rows."""
        width = 2 if max(self.rows.max(), -int(self.rows.min())) < 2**15 else 4
        head = np.array((len(self), width), "<u4")
        body = self.ids.astype("<u4", copy=False), self.rows.astype(f"<i{width}", copy=False)
        return b"".join(part.data for part in (head, *body))

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, ids: Ids) -> Rows:
        return self.rows.take(self.places(ids), axis=0)

    def __add__(self, other: "CountTable") -> "CountTable":
        """Sum two tables, leaving out the rows that cancel."""
        small, large = (self, other) if len(self) < len(other) else (other, self)
        places = large.places(small.ids)
        sums = np.add(small.rows[:-1], large.rows.take(places, axis=0), dtype=np.int32)
        # List the large table's rows and then the sums. Keep the rows that no sum replaces.
        keep = np.ones(len(large) + 1 + len(small), bool)
        keep[places] = keep[len(large)] = False
        keep[len(large) + 1 :] = sums.any(axis=1)
        ids = np.concatenate((large.ids, _NO_ID, small.ids))
        order = ids.argsort(kind="stable")  # This takes linear time, as both halves are sorted.
        order = order[keep.take(order)]
        rows = np.concatenate((large.rows, sums))
        return CountTable(ids.take(order), rows.take(np.append(order, len(large)), axis=0))

    def places(self, ids: Ids) -> NDArray[np.intp]:
        """The index of each id's row, which for an unknown id is the row of zeros."""
        places = self.ids.searchsorted(ids)
        if size := len(self.ids):
            places[self.ids.take(places, mode="clip") != ids] = size
        return places


class _LabelsOnly(CountTable):
    def __getitem__(self, ids: Ids) -> Rows:
        rows = super().__getitem__(ids)
        rows[:, OBSERVED::MESSAGES] = 0
        return rows


def labels_only(tables: list[CountTable]) -> list[CountTable]:
    """The same counts, as if no talk had been observed."""
    return [_LabelsOnly(table.ids, table.rows) for table in tables]


_NO_ID = np.zeros(1, np.uint32)
_NO_COUNTS = np.zeros((1, COLUMNS), np.int32)
EMPTY = CountTable(_NO_ID[:0], _NO_COUNTS)


def total(tables: list[CountTable]) -> CountTable:
    """Sum tables, by halves so that no row is copied often."""
    if half := len(tables) // 2:
        return total(tables[:half]) + total(tables[half:])
    return tables[0] if tables else EMPTY


def look_up(tables: list[CountTable], ids: Ids) -> Rows:
    """The counts of some ids, summed over tables."""
    rows = (tables[0] if tables else EMPTY)[ids].astype(np.int32, copy=False)
    for table in tables[1:]:
        rows += table[ids]
    return rows
