"""An immutable table of counts by clue id, searched and merged in bulk."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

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
    def of_messages(
        cls, ids: Sequence[Ids], kinds: Sequence[int], weights: Sequence[int], sign: int
    ) -> "CountTable":
        """The sum of `of_message` for each, made with one sort."""
        if len(ids) == 1:
            return cls.of_message(ids[0], kinds[0], sign * weights[0], sign)
        holders = np.repeat(np.arange(len(ids)), list(map(len, ids)))
        # A clue and the message that holds it, as one number, so that each such pair counts once.
        pairs = distinct(np.concatenate([_NO_ID[:0], *ids]).astype(np.int64) << 24 | holders)
        clues, holders = (pairs >> 24).astype(np.uint32), pairs & 0xFFFFFF
        is_first = np.ones(len(clues), bool)
        is_first[1:] = clues[1:] != clues[:-1]
        cells = (is_first.cumsum() - 1) * COLUMNS + np.take(kinds, holders).astype(np.intp)
        size = (np.count_nonzero(is_first) + 1) * COLUMNS
        rows = np.bincount(cells + MESSAGES, minlength=size).astype(np.int32)
        rows += np.bincount(cells, np.take(weights, holders), size).astype(np.int32)
        return cls(clues[is_first], sign * rows.reshape(-1, COLUMNS))

    @classmethod
    def from_bytes(cls, data: bytes) -> "CountTable":
        size, width = np.frombuffer(data, "<u4", 2).tolist()
        ids = np.frombuffer(data, "<u4", size, offset=8)
        if width:  # Database format 1 gave every count this many bytes.
            rows = np.frombuffer(data, f"<i{width}", offset=8 + ids.nbytes)
            return cls(ids, rows.reshape(size + 1, COLUMNS))
        mask, large = np.frombuffer(data, "<u4", 2, 8 + ids.nbytes).tolist()
        places, values = np.frombuffer(data, "<i4", 2 * large, 16 + ids.nbytes).reshape(2, large)
        used = [column for column in range(COLUMNS) if mask >> column & 1]
        small = np.frombuffer(data, np.int8, offset=16 + ids.nbytes + 8 * large)
        rows = np.zeros((size + 1, COLUMNS), np.int16 if _fit_two_bytes(values) else np.int32)
        for column, counts in zip(used, small.reshape(len(used), size + 1), strict=True):
            rows[:, column] = counts
        rows.put(places, values)
        return cls(ids.copy(), rows)

    def to_bytes(self) -> bytes:
        """Nearly all counts fit in a byte, and most chats leave some columns empty.

        So this packs the size and a zero, the ids, which columns are used and how many counts are
        larger, the places and the values of those, and then a byte for each count of each column.
        """
        small = self.rows.astype(np.int8)
        places = np.flatnonzero(small != self.rows)
        columns = np.ascontiguousarray(small.T)
        used = np.flatnonzero(columns.any(axis=1)).tolist()
        numbers = (len(self), 0), self.ids, (sum(1 << column for column in used), len(places))
        parts = [np.asarray(part, "<u4") for part in numbers]
        parts += places.astype("<i4"), self.rows.take(places).astype("<i4"), columns[used]
        return b"".join(part.tobytes() for part in parts)

    def split_off_large(self) -> tuple["CountTable", "CountTable"]:
        """The rows that fit in two bytes for each count, held in that way, and the few others."""
        small = self.rows.astype(np.int16)
        is_large = np.zeros(len(small), bool)
        is_large[np.flatnonzero(small != self.rows) // COLUMNS] = True
        large = CountTable.of(self.ids[is_large[:-1]], self.rows[is_large])
        return CountTable(self.ids[~is_large[:-1]], small[~is_large]), large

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


def look_up_each(tables: list[CountTable], ids: Sequence[Ids]) -> list[Rows]:
    """The same for many messages. Each id is searched for once, and in order, which is quicker."""
    if len(ids) < 2:
        return [look_up(tables, own) for own in ids]
    wanted, places = np.unique(np.concatenate(ids), return_inverse=True)
    rows, ends = look_up(tables, wanted).take(places, axis=0), list(accumulate(map(len, ids)))
    return [rows[start:end] for start, end in pairwise([0, *ends])]


def _fit_two_bytes(counts: Rows) -> bool:
    return bool(abs(counts).max(initial=0) < 2**15)
