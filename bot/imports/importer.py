"""Learns the staged rows in short transactions, and takes them all back if that fails."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import starmap

from bot.imports.history import ImportHistory, ImportTotals, source_of
from bot.imports.staging import Kind, Skip, StagedRow, Staging
from bot.store import Store
from model import DOUBT, run_in_steps

# Wraps one phase's rows, given its name and size. It may show progress, and raise to stop.
Track = Callable[[Iterator[StagedRow], str, int], Iterator[StagedRow]]


@dataclass(frozen=True)
class ImportResult:
    import_id: int | None  # None if there was nothing new
    taught: dict[int, Counter[Kind]]  # by chat
    skipped: Counter[Skip]
    regulars: int  # how many senders became regulars

    def total(self, kind: Kind) -> int:
        return sum(counts[kind] for counts in self.taught.values())


class Importer:
    """One import. Make and run it inside `history.exclusive`."""

    def __init__(self, store: Store, staging: Staging) -> None:
        self._store = store
        self._staging = staging
        self._history = ImportHistory(store)
        self._id = self._history.begin()
        self._source = source_of(self._id)
        self._taught: dict[int, Counter[Kind]] = defaultdict(Counter)
        self._skipped = Counter({Skip.EMPTY: staging.empty})

    def run(self, files: str, track: Track) -> ImportResult:
        """Learn all of the rows or none. `files` is how the list of imports names this one."""
        # The disk is synced once, by `finish`, and the pages that every step needs stay in memory.
        self._store.db.execute("PRAGMA synchronous = NORMAL")
        self._store.db.execute("PRAGMA cache_size = -12000")
        try:
            regulars = self._learn_all(track)
            if self._taught:
                self._history.finish(self._id, self._totals(files))
        except BaseException:
            self._history.take_back(self._id)
            raise
        if not self._taught:
            self._history.take_back(self._id)
        return self._result(regulars)

    def _learn_all(self, track: Track) -> int:
        """Return how many regulars are new. Labels go first, to help keep spam out of the talk."""
        staging, connection = self._staging, self._store.db.conn
        talk = staging.read[Kind.OBSERVED]
        labels = track(staging.shuffled(observed=False), "Learning", staging.read.total() - talk)
        run_in_steps(connection, map(self._learn, labels))
        self._screen(track(staging.shuffled(observed=True), "Checking", talk))
        regulars = staging.regulars()
        rows = track(staging.shuffled(observed=True), "Observing", talk)
        run_in_steps(connection, map(partial(self._observe, regulars=regulars), rows))
        new = [pair for pair in regulars if self._gains_standing(*pair)]
        run_in_steps(connection, starmap(self._vouch, new))
        return len(new)

    def _learn(self, row: StagedRow) -> None:
        if not self._history.add_row(self._id, row, None):
            self._skipped[Skip.IMPORTED] += 1
        elif row.overruled:
            self._skipped[Skip.OVERRULED] += 1
        elif not self._repeats_harmless_label(row):
            self._store.filter.learn(
                row.chat_id,
                row.content,
                spam=row.kind is Kind.SPAM,
                source=self._source,
                everyday=row.harmless,
                insist=not row.harmless,
                at=row.at,
            )
            self._taught[row.chat_id][row.kind] += 1

    def _repeats_harmless_label(self, row: StagedRow) -> bool:
        """A second spam label on harmless words teaches, so an exported one is not given twice."""
        standing = self._store.filter.label_on(row.chat_id, row.content) if row.harmless else None
        return standing is not None and standing.spam

    def _screen(self, talk: Iterator[StagedRow]) -> None:
        """Judge all of the talk before any is observed, so that spam cannot vouch for spam."""
        regulars = self._staging.regulars()
        for row in talk:
            verdict = self._store.filter.score(row.chat_id, row.content)
            is_stranger = (row.chat_id, row.sender_id) not in regulars
            if verdict.is_spam or (is_stranger and verdict.probability >= DOUBT):
                self._staging.suspect(row)

    def _observe(self, row: StagedRow, regulars: set[tuple[int, int]]) -> None:
        suspect = self._staging.is_suspect(row)
        by_regular = not suspect and (row.chat_id, row.sender_id) in regulars
        if not self._history.add_row(self._id, row, row.sender_id if by_regular else None):
            self._skipped[Skip.IMPORTED] += 1
        elif suspect:
            self._skipped[Skip.SUSPECT] += 1
        else:
            # It is dated now, because the bot erases old observations, which then can't be undone.
            self._store.filter.observe(row.chat_id, row.content, source=self._source)
            self._taught[row.chat_id][row.kind] += 1

    def _gains_standing(self, chat_id: int, sender_id: int) -> bool:
        """A file with nothing new must not give back a standing that /spam has since taken."""
        return (
            chat_id in self._taught and not self._store.members.get(chat_id, sender_id).vouched_by
        )

    def _vouch(self, chat_id: int, sender_id: int) -> None:
        self._store.members.vouch(chat_id, [sender_id], self._source)

    def _totals(self, files: str) -> Iterator[ImportTotals]:
        for chat_id, counts in self._taught.items():
            spam, ham, observed = (counts[kind] for kind in Kind)
            yield ImportTotals(self._id, chat_id, time.time(), files, spam, ham, observed)

    def _result(self, regulars: int) -> ImportResult:
        rows = self._staging.read.total() + self._staging.empty
        taught = sum(counts.total() for counts in self._taught.values())
        self._skipped[Skip.REPEATED] = rows - taught - self._skipped.total()
        import_id = self._id if taught else None
        return ImportResult(import_id, dict(self._taught), +self._skipped, regulars)
