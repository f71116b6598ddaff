"""The filter: clues, counts and arithmetic joined over one SQLite file."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Self

import numpy as np

from model.learning import Columns, label_columns, observation_columns, weigh_batch
from model.scoring.arithmetic import THRESHOLD, picture_caution, word_probability
from model.scoring.counts import HAM, MESSAGES, OBSERVED, SPAM, CountTable, labels_only, look_up
from model.scoring.evidence import Evidence, examine, examine_each
from model.scoring.sender import Sender
from model.scoring.verdict import Verdict, judge, judge_repeat
from model.starter import blank_starter, load_starter
from model.storage import database
from model.storage.segments import Segments
from model.storage.training_log import Labels, Observations, content_of, label_of
from model.storage.upgrade import upgrade_steps
from model.text.clues import (
    EVERY_MESSAGE,
    FINGERPRINT,
    Analysis,
    analyse,
    analyse_pictures,
    fingerprint,
    neighbour_ids,
)
from model.text.small_talk import is_bare_greeting
from model.text.words import lookup_ids, words_in
from model.types import SHARED, Content, Example, Label, Picture, Tally, Word, as_content

_QUOTED_PAIRS = 4  # Of neighbours, so five words. Unrelated messages seldom share that many.
_QUOTED_SHARE = 1 / 3  # Of all its pairs. In a group with many labels, any text has some.
_BRIEF_LINES = 3
_REMOVED_AT_ONCE = 500  # Messages, which take about 50 ms.
_TABLES = ("model_labels", "model_observations", "model_counts", "model_old_hashes")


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
        self._starter = load_starter() if starter else blank_starter()
        self._picture_starter = (
            partial(load_starter, for_pictures=True) if starter else blank_starter
        )
        self.db = database.connect(path)
        self._segments = Segments(self.db.conn)
        self._labels = Labels(self.db.conn, self._segments)
        self._observations = Observations(self.db.conn, self._segments)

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
        sender: Sender | None = None,
        also: Sequence[int] = (),
        without: Sequence[int] = (),
        talk: bool = True,
        prior_shift: float = 0.0,
        threshold: float = THRESHOLD,
    ) -> Verdict:
        """Judge a message. `prior_shift` is log-odds added to the prior.

        With a `sender`, who they are counts too, and how the message fits the chat's talk.
        `also` names other chats whose labels count here, and `without` labels that do not.
        Without `talk`, only labels and the starter for pictures count. The text in pictures is
        always judged so, because an honest screenshot is as unlike a chat's talk as spam is.
        """
        segments = self._segments.of(chat_id, shared=True)
        for other in also:
            segments += labels_only(self._segments.of(other))
        if without:
            segments.append(self._labels.undoing(without))
        content, chat_ids = as_content(content), (chat_id, SHARED, *also)

        def verdict_on(evidence: Evidence, shift: float) -> Verdict:
            return self._verdict(chat_ids, evidence, sender, shift, threshold, without)

        starter = self._starter if talk else self._picture_starter()
        counts = segments if talk else labels_only(segments)
        worst = verdict_on(examine(analyse(content), starter, counts), prior_shift)
        for index, picture in enumerate(() if worst.repeat else content.pictures):
            evidence = self._examine_picture(analyse(Content(picture.text)), segments)
            read = verdict_on(evidence, prior_shift - picture_caution(picture.text))
            if picture.text and (read.is_spam, read.score) > (worst.is_spam, worst.score):
                worst = replace(read, picture=index)
        return worst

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
        sender: Sender | None = None,
    ) -> Label:
        """Label a message, in place of any earlier label on the same content.

        A spam label on harmless words is recorded but teaches nothing, and has `everyday` set.
        A bare greeting is always harmless. So are an honest member's exact words, which are those
        that were observed or that you mark `everyday`, until a second `source` labels them spam too
        or you `insist`. The `sender` counts only towards the label's `probability`.
        """
        content, kind = as_content(content), SPAM if spam else HAM
        analysis, at = analyse(content), time.time() if at is None else at
        with self.transaction():
            latest = self._labels.current(chat_id, analysis.fingerprint)
            if latest and (latest["kind"], latest["source"]) == (kind, source):
                return label_of(latest)
            evidence = self._evidence(chat_id, analysis)
            probability = self._verdict((chat_id, SHARED), evidence, sender).probability
            if content.pictures:
                probability = self.score(chat_id, content, sender=sender).probability
            honest = everyday or bool(evidence.learned[FINGERPRINT, MESSAGES + OBSERVED])
            confirmed = insist or (latest is not None and latest["kind"] == SPAM)
            harmless = spam and (is_bare_greeting(content) or (honest and not confirmed))
            if latest:
                self._labels.set_counted([latest], False)
                evidence = self._evidence(chat_id, analysis)
            score = max([evidence.score, *self._picture_scores(chat_id, content)])
            columns = label_columns(analysis, spam, score, probability, harmless=harmless)
            columns |= {"at": at, "source": source}
            (label_id,) = self._labels.add(chat_id, [(analysis, columns)])
        return Label(label_id, chat_id, content, spam, at, probability, source, harmless)

    def learn_all(self, chat_id: int, examples: Sequence[Example], *, source: str = "") -> None:
        """Label many messages, several times as fast as one by one.

        Each insists, unless it is `everyday`. All are weighed by what was known before them, so
        give few at once while that is little.
        """
        batch, now = [(it, analyse(it.content)) for it in examples], time.time()
        with self.transaction():
            segments = self._segments.of(chat_id, shared=True)
            plain, others = weigh_batch(batch, self._starter, segments)
            rows = [
                (analysis, columns | _origin(it, source, now)) for it, analysis, columns in plain
            ]
            self._labels.add(chat_id, rows)
            for content, spam, at, everyday in others:
                learn = partial(self.learn, chat_id, content, spam=spam, source=source, at=at)
                learn(everyday=everyday, insist=not everyday)

    def add_pictures(self, label_id: int, pictures: Sequence[Picture]) -> None:
        """Let a label teach what has since been read in its message's pictures."""
        with self.transaction():
            if (row := self._labels.get(label_id)) and content_of(row).media:
                content = replace(content_of(row), pictures=tuple(pictures))
                self._labels.recount(row, analyse(content))

    def unlearn(self, label: Label | int) -> None:
        """Take a label back, and restore the one that it replaced."""
        with self.transaction():
            if row := self._labels.get(label.id if isinstance(label, Label) else label):
                self._labels.remove([row])

    def observe(
        self, chat_id: int, content: str | Content, *, source: str = "", at: float | None = None
    ) -> int:
        """Learn from ordinary talk that nobody objected to. Returns the observation's id."""
        return self.observe_all(chat_id, [Example(as_content(content), at=at)], source=source)[0]

    def observe_all(self, chat_id: int, talk: Sequence[Example], *, source: str = "") -> list[int]:
        """Observe many messages at once, as `learn_all` labels them."""
        analyses, now = [analyse(example.content) for example in talk], time.time()
        with self.transaction():
            evidences = examine_each(
                analyses, self._starter, self._segments.of(chat_id, shared=True)
            )
            columns = (
                observation_columns(evidence) | _origin(example, source, now)
                for example, evidence in zip(talk, evidences, strict=True)
            )
            return self._observations.add(chat_id, list(zip(analyses, columns, strict=True)))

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
        removed = 0

        def remove_each() -> Iterator[None]:
            nonlocal removed
            for log in (self._labels, self._observations):
                clause = "source = ? ORDER BY id LIMIT ?"
                while rows := log.select(clause, source, _REMOVED_AT_ONCE).fetchall():
                    log.remove(rows)
                    removed += len(rows)
                    yield

        database.run_in_steps(self.db.conn, remove_each())
        return removed

    def word(self, chat_id: int, word: str) -> Word:
        """What this chat and the shared layer say about a word. The starter has no say."""
        return self._words(chat_id, [word])[word]

    def words(self, chat_id: int) -> dict[str, Word]:
        """The same for every word in the labels of this chat and of the shared layer."""
        labels = (label.content for each in {chat_id, SHARED} for label in self.labels(each))
        texts = (text for it in labels for text in (it.text, *(each.text for each in it.pictures)))
        return self._words(chat_id, {word for text in texts for word in words_in(text)})

    def _words(self, chat_id: int, words: Iterable[str]) -> dict[str, Word]:
        ids = {word: lookup_ids(word) for word in words}
        wanted = np.fromiter(chain([EVERY_MESSAGE], *ids.values()), np.uint32)
        rows = iter(look_up(self._segments.of(chat_id, shared=True), wanted)[:, MESSAGES:].tolist())
        (all_spam, all_ham, all_talk), found = next(rows), {}
        for word, own in ids.items():
            columns = zip(*islice(rows, len(own)), strict=True)
            spam, ham, observed = map(min, columns) if own else (0, 0, 0)
            probability = word_probability(spam, all_spam, ham, all_ham)
            found[word] = Word(spam, ham, observed, all_spam, all_ham, all_talk, probability)
        return found

    def quotes_spam(self, chat_id: int, text: str) -> bool:
        """Whether a text is largely words from labelled spam, with others before or after."""
        ids = np.array(neighbour_ids(analyse(Content(text)).tokens), np.uint32)
        known = look_up(self._segments.of(chat_id, shared=True), ids)[:, SPAM] > 0
        has_run = b"\1" * _QUOTED_PAIRS in known.tobytes()
        ends = np.concatenate((known[:_QUOTED_PAIRS], known[-_QUOTED_PAIRS:]))
        return bool(has_run and known.mean() >= _QUOTED_SHARE and not ends.all())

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
        sql = """SELECT total(kind = ?), total(kind = ?) FROM model_labels
                 WHERE chat_id = ? AND probability >= ? AND counted"""
        spam, ham = self.db.execute(sql, (SPAM, HAM, chat_id, at_least)).fetchone()
        return Tally(int(spam), int(ham))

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
            # Both chats may have labelled the same content, and only the latest label counts.
            older = """chat_id = ?1 AND counted AND id NOT IN
                (SELECT max(id) FROM model_labels WHERE chat_id = ?1 GROUP BY fingerprint)"""
            self._labels.set_counted(self._labels.select(older, new_chat_id).fetchall(), False)

    def forget(self, chat_id: int) -> None:
        with self.transaction():
            for table in _TABLES:
                self.db.execute(f"DELETE FROM {table} WHERE chat_id = ?", (chat_id,))

    def prune(self, before: float) -> bool:
        """Erase a few observations made before that time. Returns whether more are left."""
        oldest = "at < ? ORDER BY at"
        if row := self._observations.first(oldest, before):
            with self.transaction():
                self._observations.expire(row["chat_id"], before)
        return self._observations.first(oldest, before) is not None

    def upgrade(self) -> Iterator[None]:
        """Move what an earlier release stored to today's clues, pausing after each short step."""
        return upgrade_steps(self._labels, self._observations, self._starter)

    def _evidence(self, chat_id: int, analysis: Analysis) -> Evidence:
        return examine(analysis, self._starter, self._segments.of(chat_id, shared=True))

    def _picture_scores(self, chat_id: int, content: Content) -> Iterator[float]:
        for picture in analyse_pictures(content):
            yield self._examine_picture(picture, self._segments.of(chat_id, shared=True)).score

    def _examine_picture(self, analysis: Analysis, segments: list[CountTable]) -> Evidence:
        """A few lines are a drawn message and no screenshot, so either starter may know them."""
        is_brief = len(analysis.content.text.splitlines()) <= _BRIEF_LINES
        starters = [self._picture_starter(), *([self._starter] if is_brief else [])]
        each = (examine(analysis, starter, labels_only(segments)) for starter in starters)
        return max(each, key=lambda evidence: evidence.score)

    def _verdict(
        self,
        chat_ids: Sequence[int],
        evidence: Evidence,
        sender: Sender | None,
        shift: float = 0.0,
        threshold: float = THRESHOLD,
        without: Sequence[int] = (),
    ) -> Verdict:
        """The first of these chats with a label on the same content decides, or else the clues."""
        spam, ham, _ = evidence.learned[FINGERPRINT, MESSAGES:].tolist()
        if spam or ham:  # The counts tell when there is no such label, which saves a query.
            rows = (self._labels.current(each, evidence.analysis.fingerprint) for each in chat_ids)
            row = next((row for row in rows if row and row["id"] not in without), None)
            if row and not row["everyday"]:
                return judge_repeat(evidence, row["kind"] == SPAM, shift)
        return judge(evidence, sender, shift, threshold)


def _origin(example: Example, source: str, now: float) -> Columns:
    return {"at": now if example.at is None else example.at, "source": source}
