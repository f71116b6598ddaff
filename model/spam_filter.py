"""The filter: clues, counts and arithmetic joined over one SQLite file."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Self

import numpy as np

from model import database
from model.arithmetic import THRESHOLD, word_probability
from model.clues import EVERY_MESSAGE, fingerprint, read
from model.counts import Counts
from model.labels import Labels, label_of
from model.ledger import Ledger
from model.observations import Observations
from model.starter import blank
from model.starter import load as load_starter
from model.table import HAM, MESSAGES, SPAM, look_up
from model.upgrade import Upgrade
from model.values import Content, Label, Tally, Word, as_content
from model.verdict import Verdict
from model.words import lookup_ids

_TABLES = ("model_labels", "model_observations", "model_counts", "model_old_hashes")
_BATCH = 200  # Rows undone in one transaction, which then takes about 50 ms.
_PAUSE = 0.02  # Seconds between those, in which another process can get the write lock.


class SpamFilter:
    """Naive Bayes that learns message by message, with a separate model for each chat.

    >>> with SpamFilter(":memory:", starter=False) as spam_filter:
    ...     label = spam_filter.learn(-1, "Cheap watches for sale", spam=True)
    ...     spam_filter.score(-1, "cheap watches!").is_spam
    ...     spam_filter.unlearn(label)
    ...     spam_filter.score(-1, "cheap watches!").is_spam
    True
    False
    """

    def __init__(self, path: str | Path, *, starter: bool = True) -> None:
        base = load_starter() if starter else blank()
        with database.opening(path):
            self.db = database.connect(path)
        self._counts = Counts(self.db.conn)
        self._labels = Labels(self.db.conn, self._counts, base)
        self._observations = Observations(self.db.conn, self._counts, base)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.db.close()

    def transaction(self) -> AbstractContextManager[None]:
        """Keep all of a block's writes or none. Blocks nest; each writing method has its own."""
        return database.transaction(self.db.conn)

    def score(
        self,
        chat_id: int,
        content: str | Content,
        *,
        prior_shift: float = 0.0,
        threshold: float = THRESHOLD,
    ) -> Verdict:
        """Judge a message. `prior_shift` is log-odds added to a stranger's prior."""
        content = as_content(content)
        evidence = self._labels.evidence(chat_id, read(content))
        return self._labels.verdict(chat_id, evidence, prior_shift, threshold)

    def learn(
        self,
        chat_id: int,
        content: str | Content,
        *,
        spam: bool,
        source: str = "",
        everyday: bool = False,
        insist: bool = False,
        at: float | None = None,
    ) -> Label:
        """Label a message, in place of any earlier label on the same content.

        Two spam labels are recorded but count against nobody, and come back as `everyday`: one on a
        bare greeting, and one on the exact words of an honest member, which are those that were
        observed or that are marked `everyday`. On such words, a label teaches if it is the second,
        from another `source`, or if you `insist`.
        """
        with self.transaction():
            content = as_content(content)
            return self._labels.add(chat_id, content, spam, source, everyday, insist, _when(at))

    def unlearn(self, label: Label | int) -> None:
        """Take a label back, and restore the one that it replaced."""
        with self.transaction():
            if row := self._labels.get(label.id if isinstance(label, Label) else label):
                self._labels.remove(row)

    def observe(
        self, chat_id: int, content: str | Content, *, source: str = "", at: float | None = None
    ) -> int:
        """Learn from ordinary talk that nobody objected to. Returns the observation's id."""
        with self.transaction():
            return self._observations.add(chat_id, as_content(content), source, _when(at))

    def unobserve(self, *observations: int) -> None:
        """Take observations out of the counts, unless `prune` has erased them."""
        with self.transaction():
            self._observations.set_counted(map(self._observations.get, set(observations)), False)

    def reobserve(self, *observations: int) -> None:
        """Undo `unobserve`."""
        with self.transaction():
            self._observations.set_counted(map(self._observations.get, set(observations)), True)

    def take_back(self, source: str) -> int:
        """Undo every label and observation from a source, and return how many there were."""
        ledgers = self._labels, self._observations
        return sum(self._remove_all(ledger, source) for ledger in ledgers)

    def word(self, chat_id: int, word: str) -> Word:
        """What this chat and the shared layer say about a word. The starter has no say."""
        segments = self._counts.learned(chat_id)

        def messages(ids: list[int]) -> list[int]:
            rows = look_up(segments, np.array(ids, np.uint32))[:, MESSAGES:]
            return list(rows.min(axis=0).tolist()) if ids else [0, 0, 0]

        totals = messages([EVERY_MESSAGE])
        spam, ham, observed = messages(lookup_ids(word))
        probability = word_probability(spam, totals[SPAM], ham, totals[HAM])
        spam_total, ham_total, observed_total = totals
        return Word(spam, ham, observed, spam_total, ham_total, observed_total, probability)

    def label_on(self, chat_id: int, content: str | Content) -> Label | None:
        """The label that counts on this content in this chat."""
        row = self._labels.current(chat_id, fingerprint(content))
        return label_of(row) if row else None

    def label(self, label_id: int) -> Label | None:
        row = self._labels.get(label_id)
        return label_of(row) if row else None

    def labels(self, chat_id: int | None = None) -> Iterator[Label]:
        """The labels that count, oldest first, of one chat or of all."""
        if chat_id is None:
            return map(label_of, self._labels.select("counted ORDER BY id"))
        clause = "id IN (SELECT id FROM model_labels WHERE chat_id = ? AND counted) ORDER BY id"
        return map(label_of, self._labels.select(clause, chat_id))

    def tally(self, chat_id: int, *, at_least: float = 0.0) -> Tally:
        """Count a chat's labels on messages that had scored at least this probability."""
        return self._labels.tally(chat_id, at_least)

    def chats(self) -> list[int]:
        """The chats of which anything is stored."""
        sql = " UNION ".join(f"SELECT DISTINCT chat_id FROM {table}" for table in _TABLES)
        return sorted(chat_id for (chat_id,) in self.db.execute(sql))

    def move(self, old_chat_id: int, new_chat_id: int) -> None:
        """Add all that one chat has learned to another, as when a group becomes a supergroup."""
        with self.transaction():
            for table in _TABLES:
                sql = f"UPDATE OR REPLACE {table} SET chat_id = ? WHERE chat_id = ?"
                self.db.execute(sql, (new_chat_id, old_chat_id))
            self._labels.settle(new_chat_id)

    def forget(self, chat_id: int) -> None:
        with self.transaction():
            for table in _TABLES:
                self.db.execute(f"DELETE FROM {table} WHERE chat_id = ?", (chat_id,))

    def prune(self, before: float) -> bool:
        """Erase a few observations made before that time. Returns whether more are left."""
        chat_id = self._observations.oldest_chat(before)
        if chat_id is None:
            return False
        with self.transaction():
            self._observations.expire(chat_id, before)
        return self._observations.oldest_chat(before) is not None

    def upgrade(self) -> Iterator[None]:
        """Move what an earlier release stored to today's clues, pausing after each short step."""
        return Upgrade(self.db.conn, self._counts, self._labels, self._observations).steps()

    def _remove_all(self, ledger: Ledger, source: str) -> int:
        removed = 0
        while True:
            with self.transaction():
                # Oldest first, so that removing one never changes a later row of the batch.
                rows = ledger.select("source = ? ORDER BY id LIMIT ?", source, _BATCH).fetchall()
                for row in rows:
                    ledger.remove(row)
            removed += len(rows)
            if len(rows) < _BATCH:
                return removed
            time.sleep(_PAUSE)


def _when(at: float | None) -> float:
    return time.time() if at is None else at
