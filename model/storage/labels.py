"""Admins' labels. Those on the same content form a stack, of which only the latest counts."""

import sqlite3

from model.scoring.counts import HAM, SPAM
from model.storage.training_log import TrainingLog, content_of
from model.types import Label, Tally


class Labels(TrainingLog):
    table, variant_id_count = "model_labels", 2  # `variant_ids` says why it is two.

    def stack(self, chat_id: int, fingerprint: int) -> sqlite3.Cursor:
        return self.select("chat_id = ? AND fingerprint = ? ORDER BY id DESC", chat_id, fingerprint)

    def current(self, chat_id: int, fingerprint: int) -> sqlite3.Row | None:
        return next((row for row in self.stack(chat_id, fingerprint) if row["counted"]), None)

    def remove(self, row: sqlite3.Row) -> None:
        """Take a label off its stack. If it was the latest, the one before counts again."""
        super().remove(row)
        if row["counted"]:
            self.set_counted([self.stack(row["chat_id"], row["fingerprint"]).fetchone()], True)

    def count_only_latest(self, chat_id: int) -> None:
        """After two chats are joined, leave only the latest label on each content counted."""
        older = """chat_id = ?1 AND counted AND id NOT IN
            (SELECT max(id) FROM model_labels WHERE chat_id = ?1 GROUP BY fingerprint)"""
        self.set_counted(self.select(older, chat_id).fetchall(), False)

    def tally(self, chat_id: int, at_least: float) -> Tally:
        sql = """SELECT total(kind = ?), total(kind = ?) FROM model_labels
                 WHERE chat_id = ? AND probability >= ? AND counted"""
        spam, ham = self.connection.execute(sql, (SPAM, HAM, chat_id, at_least)).fetchone()
        return Tally(int(spam), int(ham))


def label_of(row: sqlite3.Row) -> Label:
    content, spam = content_of(row), row["kind"] == SPAM
    stored = row["at"], row["probability"], row["source"], bool(row["everyday"])
    return Label(row["id"], row["chat_id"], content, spam, *stored)
