"""Admins' labels. Those on the same content form a stack, of which only the latest counts."""

import sqlite3
from dataclasses import replace

from model.arithmetic import THRESHOLD, lesson
from model.clues import WHOLE, Reading, read
from model.everyday import is_bare_greeting
from model.evidence import Evidence
from model.ledger import Ledger, content_of
from model.table import HAM, MESSAGES, OBSERVED, SPAM
from model.values import SHARED, Content, Label, Tally
from model.verdict import Verdict, judge, judge_repeat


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
            row = self._current(chat_id, fingerprint) or self._current(SHARED, fingerprint)
            if row and not row["everyday"]:
                return judge_repeat(evidence, row["kind"] == SPAM, prior_shift)
        return judge(evidence, prior_shift, threshold)

    def add(
        self, chat_id: int, content: Content, spam: bool, source: str, everyday: bool, at: float
    ) -> Label:
        reading = read(content)
        latest = self._current(chat_id, reading.fingerprint)
        if latest and (latest["kind"] == SPAM, latest["source"]) == (spam, source):
            return label_of(latest)
        evidence = self.evidence(chat_id, reading)
        probability = self.verdict(chat_id, evidence).probability
        everyday = spam and (everyday or _is_everyday(content, evidence))
        label = Label(0, chat_id, content, spam, at, probability, source, everyday)
        return replace(label, id=self._push(label, reading, latest, evidence.score))

    def remove(self, row: sqlite3.Row) -> None:
        """Take a label off its stack. If it was the latest, the one before counts again."""
        super().remove(row)
        if row["counted"]:
            self.set_counted(self._stack(row["chat_id"], row["fingerprint"]).fetchone(), True)

    def recount(self, row: sqlite3.Row) -> None:
        """Teach a stored label again with today's clues."""
        label = label_of(row)
        reading = read(label.content)
        latest = self._current(label.chat_id, reading.fingerprint)
        score = self.evidence(label.chat_id, reading).score
        self._push(label, reading, latest, score)

    def settle(self, chat_id: int) -> None:
        """After two chats are joined, leave only the latest label on each content counted."""
        older = """chat_id = ?1 AND counted AND id NOT IN
            (SELECT max(id) FROM model_labels WHERE chat_id = ?1 GROUP BY fingerprint)"""
        for row in self.select(older, chat_id).fetchall():
            self.set_counted(row, False)

    def tally(self, chat_id: int, at_least: float) -> Tally:
        sql = """SELECT total(kind = ?), total(kind = ?) FROM model_labels
                 WHERE chat_id = ? AND probability >= ? AND counted"""
        spam, ham = self._connection.execute(sql, (SPAM, HAM, chat_id, at_least)).fetchone()
        return Tally(int(spam), int(ham))

    def _push(
        self, label: Label, reading: Reading, latest: sqlite3.Row | None, score: float
    ) -> int:
        if latest:
            self.set_counted(latest, False)
            score = self.evidence(label.chat_id, reading).score
        kind = SPAM if label.spam else HAM
        return self._insert(
            reading,
            id=label.id or None,
            chat_id=label.chat_id,
            at=label.at,
            source=label.source,
            kind=kind,
            weight=0 if label.everyday else lesson(score, kind),
            fingerprint=reading.fingerprint,
            everyday=label.everyday,
            probability=label.probability,
        )

    def _current(self, chat_id: int, fingerprint: int) -> sqlite3.Row | None:
        return next((row for row in self._stack(chat_id, fingerprint) if row["counted"]), None)

    def _stack(self, chat_id: int, fingerprint: int) -> sqlite3.Cursor:
        return self.select("chat_id = ? AND fingerprint = ? ORDER BY id DESC", chat_id, fingerprint)


def label_of(row: sqlite3.Row) -> Label:
    content, spam = content_of(row), row["kind"] == SPAM
    stored = row["at"], row["probability"], row["source"], bool(row["everyday"])
    return Label(row["id"], row["chat_id"], content, spam, *stored)


def _is_everyday(content: Content, evidence: Evidence) -> bool:
    """Whether honest members say this too, so that it must not be held against anyone."""
    said_before = bool(evidence.learned[WHOLE, MESSAGES + OBSERVED])
    return said_before or is_bare_greeting(content)
