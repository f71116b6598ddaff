"""Admins' labels. Those on the same content form a stack, of which only the latest counts."""

import sqlite3

import numpy as np

from model.arithmetic import THRESHOLD, lesson
from model.clues import GIST, WHOLE, Reading, read
from model.everyday import is_bare_greeting
from model.evidence import Evidence
from model.ledger import Ledger, content_of
from model.table import HAM, MESSAGES, OBSERVED, SPAM, Ids, Table
from model.values import SHARED, Content, Label, Tally
from model.verdict import Verdict, judge, judge_repeat
from model.words import counted_ids


class Labels(Ledger):
    table = "model_labels"

    def verdict(
        self,
        chat_id: int,
        evidence: Evidence,
        prior_shift: float = 0.0,
        threshold: float = THRESHOLD,
    ) -> Verdict:
        """A label on the same content decides (the group's first); failing that, the clues."""
        whole = evidence.learned[WHOLE, MESSAGES:].tolist()
        if whole[SPAM] or whole[HAM]:
            fingerprint = evidence.reading.fingerprint
            row = self.current(chat_id, fingerprint) or self.current(SHARED, fingerprint)
            if row and not row["everyday"]:
                return judge_repeat(evidence, row["kind"] == SPAM, prior_shift)
        return judge(evidence, prior_shift, threshold)

    def add(
        self,
        chat_id: int,
        content: Content,
        spam: bool,
        source: str,
        everyday: bool,
        insist: bool,
        at: float,
    ) -> Label:
        reading = read(content)
        latest = self.current(chat_id, reading.fingerprint)
        seconded = latest is not None and latest["kind"] == SPAM
        if latest and (seconded, latest["source"]) == (spam, source):
            return label_of(latest)
        evidence = self.evidence(chat_id, reading)
        probability = self.verdict(chat_id, evidence).probability
        honest = everyday or bool(evidence.learned[WHOLE, MESSAGES + OBSERVED])
        everyday = spam and (is_bare_greeting(content) or (honest and not (seconded or insist)))
        if latest:
            self.set_counted([latest], False)
            evidence = self.evidence(chat_id, reading)
        kind = SPAM if spam else HAM
        label_id = self._insert(
            chat_id,
            reading,
            at=at,
            source=source,
            kind=kind,
            weight=0 if everyday else lesson(evidence.score, kind),
            fingerprint=reading.fingerprint,
            everyday=everyday,
            probability=probability,
        )
        return Label(label_id, chat_id, content, spam, at, probability, source, everyday)

    def ids_to_count(self, reading: Reading) -> Ids:
        """With only the first two ids of its gist: see `gist_ids`."""
        ids, words = reading.ids, np.array(counted_ids(reading.tokens), np.uint32)
        return np.concatenate((ids[: GIST.start + 2], ids[GIST.stop :], words))

    def remove(self, row: sqlite3.Row) -> None:
        """Take a label off its stack. If it was the latest, the one before counts again."""
        super().remove(row)
        if row["counted"]:
            self.set_counted([self._stack(row["chat_id"], row["fingerprint"]).fetchone()], True)

    def reread(self, row: sqlite3.Row) -> Table:
        """If its fingerprint changes, its whole stack moves with it, and may join another."""
        reading = read(content_of(row))
        chat_id, old, new = row["chat_id"], row["fingerprint"], reading.fingerprint
        if new != old:
            sql = "UPDATE model_labels SET fingerprint = ? WHERE chat_id = ? AND fingerprint = ?"
            self._connection.execute(sql, (new, chat_id, old))
            self.set_counted(self._stack(chat_id, new).fetchall()[1:], False)
        if row["everyday"] and not is_bare_greeting(reading.content):
            row = self._teach_if_seconded(row, reading)
        return self._store_ids(row, self.ids_to_count(reading))

    def _teach_if_seconded(self, row: sqlite3.Row, reading: Reading) -> sqlite3.Row:
        """In format 1, no number of labels on a member's words taught anything."""
        top, *below = self._stack(row["chat_id"], reading.fingerprint).fetchmany(2)
        if top["id"] != row["id"] or not below or below[0]["kind"] != SPAM:
            return row
        self.set_counted([top], False)
        weight = lesson(self.evidence(row["chat_id"], reading).score, SPAM)
        sql = "UPDATE model_labels SET everyday = 0, weight = ? WHERE id = ?"
        self._connection.execute(sql, (weight, row["id"]))
        self.set_counted([self.get(row["id"])], True)
        return self.get(row["id"]) or row

    def settle(self, chat_id: int) -> None:
        """After two chats are joined, leave only the latest label on each content counted."""
        older = """chat_id = ?1 AND counted AND id NOT IN
            (SELECT max(id) FROM model_labels WHERE chat_id = ?1 GROUP BY fingerprint)"""
        self.set_counted(self.select(older, chat_id).fetchall(), False)

    def tally(self, chat_id: int, at_least: float) -> Tally:
        sql = """SELECT total(kind = ?), total(kind = ?) FROM model_labels
                 WHERE chat_id = ? AND probability >= ? AND counted"""
        spam, ham = self._connection.execute(sql, (SPAM, HAM, chat_id, at_least)).fetchone()
        return Tally(int(spam), int(ham))

    def current(self, chat_id: int, fingerprint: int) -> sqlite3.Row | None:
        return next((row for row in self._stack(chat_id, fingerprint) if row["counted"]), None)

    def _stack(self, chat_id: int, fingerprint: int) -> sqlite3.Cursor:
        return self.select("chat_id = ? AND fingerprint = ? ORDER BY id DESC", chat_id, fingerprint)


def label_of(row: sqlite3.Row) -> Label:
    content, spam = content_of(row), row["kind"] == SPAM
    stored = row["at"], row["probability"], row["source"], bool(row["everyday"])
    return Label(row["id"], row["chat_id"], content, spam, *stored)
