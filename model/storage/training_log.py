"""Labels and observations, each with what it added to the counts, so that it can be undone."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple
from itertools import starmap
from typing import Any

import numpy as np

from model.scoring.counts import (
    EMPTY,
    MESSAGES,
    OBSERVED,
    SPAM,
    CountTable,
    look_up,
    total,
)
from model.storage.segments import Segments
from model.text.clues import (
    FINGERPRINT,
    FIRST_CLUE,
    NOVELTY_ID,
    SCRIPT,
    TOTALS,
    VARIANT,
    Analysis,
    analyse_pictures,
)
from model.text.words import word_ids
from model.types import Content, Ids, Label, Picture

MOST_KEPT = 100_000  # Observed messages, or their clues, that a group keeps for good: about 5 MB.
_STEP = 100  # Observations erased in one step, which then takes about 20 ms.
_NOVELTY = np.array([NOVELTY_ID], np.uint32)


class TrainingLog:
    """What labels and observations have in common. Call its writers inside a transaction."""

    table: str
    variant_id_count: int  # How many ids of its variant key a message is counted under.

    def __init__(self, connection: sqlite3.Connection, segments: Segments) -> None:
        self.connection, self.segments = connection, segments

    def select(self, clause: str, *parameters: object) -> sqlite3.Cursor:
        cursor = self.connection.cursor()
        cursor.row_factory = sqlite3.Row
        return cursor.execute(f"SELECT * FROM {self.table} WHERE {clause}", parameters)

    def first(self, clause: str, *parameters: object) -> sqlite3.Row | None:
        return next(self.select(f"{clause} LIMIT 1", *parameters), None)

    def get(self, row_id: int) -> sqlite3.Row | None:
        return self.first("id = ?", row_id)

    def ids_to_count(self, analysis: Analysis) -> Ids:
        ids, words = analysis.ids, np.array(word_ids(analysis.tokens), np.uint32)
        kept = [ids[: VARIANT.start + self.variant_id_count], ids[FIRST_CLUE:], words]
        for picture in analyse_pictures(analysis.content):
            kept += picture.ids[SCRIPT : SCRIPT + 1], picture.ids[FIRST_CLUE:]
        return np.concatenate(kept, dtype="<u4")

    def add(self, chat_id: int, messages: Sequence[tuple[Analysis, dict[str, Any]]]) -> list[int]:
        """Store messages, each with the same further columns, count them, and return their ids."""
        rows = [
            {
                "chat_id": chat_id,
                # SQLite refuses surrogates.
                "text": analysis.content.text.encode(errors="ignore").decode(),
                "extras": _extras(analysis.content),
                "clues": self.ids_to_count(analysis).tobytes(),
                "counted": True,
                **columns,
            }
            for analysis, columns in messages
        ]
        if not rows:
            return []
        names, marks = ", ".join(rows[0]), ", ".join("?" * len(rows[0]))
        sql = f"INSERT INTO {self.table} ({names}) VALUES ({marks})"
        ids = [self.connection.execute(sql, (*row.values(),)).lastrowid or 0 for row in rows]
        self.segments.add(chat_id, counts_of(rows, 1))
        return ids

    def recount(self, row: sqlite3.Row, analysis: Analysis) -> None:
        """Give a stored message other clues, with the weight that it had."""
        if (clues := self.ids_to_count(analysis).tobytes()) != row["clues"]:
            sql = f"UPDATE {self.table} SET clues = ?, extras = ? WHERE id = ?"
            self.connection.execute(sql, (clues, _extras(analysis.content), row["id"]))
            if row["counted"]:
                change = counts_of([row], -1) + counts_of([{**row, "clues": clues}], 1)
                self.segments.add(row["chat_id"], change)

    def set_counted(self, rows: Iterable[sqlite3.Row | None], counted: bool) -> None:
        """Put messages into the counts or take them out, skipping those for which that is done."""
        changed: dict[int, list[sqlite3.Row]] = defaultdict(list)
        for row in rows:
            if row is not None and row["counted"] != counted:
                changed[row["chat_id"]].append(row)
                sql = f"UPDATE {self.table} SET counted = ? WHERE id = ?"
                self.connection.execute(sql, (counted, row["id"]))
        for chat_id, its_rows in changed.items():
            self.segments.add(chat_id, counts_of(its_rows, 1 if counted else -1))

    def remove(self, rows: Sequence[sqlite3.Row]) -> None:
        self.set_counted(rows, False)
        ids = ((row["id"],) for row in rows)
        self.connection.executemany(f"DELETE FROM {self.table} WHERE id = ?", ids)


class Labels(TrainingLog):
    """Labels on the same content form a stack, of which only the latest counts."""

    table, variant_id_count = "model_labels", 2  # `variant_ids` says why it is two.

    def stack(self, chat_id: int, fingerprint: int) -> sqlite3.Cursor:
        return self.select("chat_id = ? AND fingerprint = ? ORDER BY id DESC", chat_id, fingerprint)

    def current(self, chat_id: int, fingerprint: int) -> sqlite3.Row | None:
        return next((row for row in self.stack(chat_id, fingerprint) if row["counted"]), None)

    def undoing(self, label_ids: Sequence[int]) -> CountTable:
        """The counts that cancel these labels. They are summed at once, as there may be many."""
        clause = "id IN (SELECT value FROM json_each(?)) AND counted"
        return counts_of(self.select(clause, json.dumps(list(label_ids))).fetchall(), -1)

    def remove(self, rows: Sequence[sqlite3.Row]) -> None:
        """Take labels off their stacks. Where one was the latest, the one before counts again."""
        super().remove(rows)
        stacks = (self.stack(row["chat_id"], row["fingerprint"]) for row in rows if row["counted"])
        self.set_counted([stack.fetchone() for stack in stacks], True)


class Observations(TrainingLog):
    """Talk that nobody objected to. Its text is kept for a short time; its counts stay."""

    table, variant_id_count = "model_observations", 0  # Only labels have variants.

    def expire(self, chat_id: int, before: float) -> None:
        """Erase some of a chat's old observations, and their share of the counts not worth keeping.

        Only a message's own share is ever taken out, so undoing any other stays exact.
        """
        clause = "chat_id = ? AND at < ? ORDER BY at LIMIT ?"
        segments, change = self.segments.of(chat_id), EMPTY
        full = _is_full(segments)
        for row in self.select(clause, chat_id, before, _STEP).fetchall():
            if row["counted"]:
                ids = stored_ids(row)
                if not full:  # Drop only its fingerprint, and clues that no other message had.
                    alone = look_up(segments, ids)[:, MESSAGES + OBSERVED] == 1
                    alone[[TOTALS, FINGERPRINT, SCRIPT]] = False, True, False
                    ids = ids[alone]
                change += CountTable.of_message(ids, OBSERVED, -row["weight"], -1)
            self.connection.execute("DELETE FROM model_observations WHERE id = ?", (row["id"],))
        self.segments.add(chat_id, change)


def _is_full(segments: list[CountTable]) -> bool:
    """Whether a chat keeps all that it may. Then expired messages leave no counts behind."""
    if sum(map(len, segments)) <= MOST_KEPT:
        return False
    observed = total(segments).rows[:, MESSAGES + OBSERVED]
    return bool(max(observed.max(), np.count_nonzero(observed > 1)) > MOST_KEPT)


def counts_of(rows: Sequence[sqlite3.Row | Mapping[str, Any]], sign: int) -> CountTable:
    """What stored messages add to the counts or, with a sign of -1, what undoes that."""
    novelties = [row["novelty"] if row["kind"] == OBSERVED else None for row in rows]
    ids = [
        stored_ids(row) if novelty is None else np.concatenate((stored_ids(row), _NOVELTY))
        for row, novelty in zip(rows, novelties, strict=True)
    ]
    kinds, weights = [row["kind"] for row in rows], [row["weight"] for row in rows]
    table = CountTable.of_messages(ids, kinds, weights, sign)
    if known := [novelty for novelty in novelties if novelty is not None]:
        table.rows[table.places(_NOVELTY), OBSERVED] = sign * sum(known)
    return table


def _extras(content: Content) -> str:
    if not (content.media or content.signals or content.pictures):
        return "[[], []]"
    return json.dumps((content.media, content.signals, *map(astuple, content.pictures)))


def content_of(row: sqlite3.Row) -> Content:
    media, signals, *pictures = json.loads(row["extras"])
    return Content(row["text"], tuple(media), tuple(signals), tuple(starmap(Picture, pictures)))


def label_of(row: sqlite3.Row) -> Label:
    content, spam = content_of(row), row["kind"] == SPAM
    stored = row["at"], row["probability"], row["source"], bool(row["everyday"])
    return Label(row["id"], row["chat_id"], content, spam, *stored)


def stored_ids(row: sqlite3.Row | Mapping[str, Any]) -> Ids:
    return np.frombuffer(row["clues"], "<u4")
