"""Teaches the filter the rows that were set aside."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.imports.history import History, source_of
from bot.imports.pacing import in_short_transactions
from bot.imports.staging import Kind, Skip, Staged, Staging
from bot.store import Store
from model import DOUBT

# Wraps one phase's rows, given its name and size. It may show progress, and raise to stop.
Track = Callable[[Iterator[Staged], str, int], Iterator[Staged]]


@dataclass(frozen=True)
class Result:
    import_id: int | None  # None if there was nothing new
    taught: dict[int, Counter[Kind]]  # by chat
    skipped: Counter[Skip]
    regulars: int

    def total(self, kind: Kind) -> int:
        return sum(counts[kind] for counts in self.taught.values())


class Teaching:
    """One import's run. Whoever starts it takes it back if it fails."""

    def __init__(self, store: Store, history: History, staging: Staging, import_id: int) -> None:
        self._store = store
        self._history = history
        self._staging = staging
        self._id = import_id
        self._source = source_of(import_id)
        self._taught: dict[int, Counter[Kind]] = defaultdict(Counter)
        self._regulars: set[tuple[int, int]] = set()
        self._skipped = Counter({Skip.EMPTY: staging.empty})

    def run(self, track: Track) -> Result:
        """Labels first, so that they help to keep spam out of the talk."""
        staging, store = self._staging, self._store
        talk = staging.read[Kind.OBSERVED]
        labels = track(staging.shuffled(observed=False), "Learning", staging.read.total() - talk)
        in_short_transactions(store, labels, self._learn)
        self._screen(track(staging.shuffled(observed=True), "Checking", talk))
        self._regulars = staging.regulars()
        observations = track(staging.shuffled(observed=True), "Observing", talk)
        in_short_transactions(store, observations, self._observe)
        regulars = [pair for pair in self._regulars if self._gains_standing(*pair)]
        in_short_transactions(store, regulars, self._vouch)
        return self._result(len(regulars))

    def _is_new(self, row: Staged, regular_id: int | None = None) -> bool:
        """Record a row, unless an earlier import brought it."""
        if self._history.has(row.chat_id, row.fingerprint, row.kind):
            self._skipped[Skip.IMPORTED] += 1
            return False
        self._history.add_row(self._id, row.chat_id, row.fingerprint, row.kind, regular_id)
        return True

    def _learn(self, row: Staged) -> None:
        if not self._is_new(row):
            return
        if row.overruled:
            self._skipped[Skip.OVERRULED] += 1
        elif not self._would_second(row):
            self._store.filter.learn(
                row.chat_id,
                row.content,
                spam=row.kind is Kind.SPAM,
                source=self._source,
                everyday=row.everyday,
                insist=not row.everyday,
                at=row.at,
            )
            self._taught[row.chat_id][row.kind] += 1

    def _would_second(self, row: Staged) -> bool:
        """An export's `everyday` label repeats the one that stands. As a second, it would teach."""
        standing = self._store.filter.label_on(row.chat_id, row.content) if row.everyday else None
        return standing is not None and standing.spam

    def _screen(self, talk: Iterator[Staged]) -> None:
        """Judge all of the talk before any is observed, so that spam cannot vouch for spam."""
        regulars = self._staging.regulars()
        for row in talk:
            verdict = self._store.filter.score(row.chat_id, row.content)
            is_stranger = (row.chat_id, row.sender_id) not in regulars
            if verdict.is_spam or (is_stranger and verdict.probability >= DOUBT):
                self._staging.suspect(row)

    def _observe(self, row: Staged) -> None:
        suspect = self._staging.is_suspect(row)
        by_regular = not suspect and (row.chat_id, row.sender_id) in self._regulars
        if not self._is_new(row, row.sender_id if by_regular else None):
            return
        if suspect:
            self._skipped[Skip.SUSPECT] += 1
        else:
            # As of now, not of when it was sent: old observations lose their text, and their undo.
            self._store.filter.observe(row.chat_id, row.content, source=self._source)
            self._taught[row.chat_id][row.kind] += 1

    def _gains_standing(self, chat_id: int, sender_id: int) -> bool:
        """A file with nothing new must not give back a standing that /spam has since taken."""
        return (
            chat_id in self._taught and not self._store.members.get(chat_id, sender_id).vouched_by
        )

    def _vouch(self, pair: tuple[int, int]) -> None:
        self._store.members.vouch(pair[0], [pair[1]], self._source)

    def _result(self, regulars: int) -> Result:
        rows = self._staging.read.total() + self._staging.empty
        taught = sum(counts.total() for counts in self._taught.values())
        self._skipped[Skip.REPEATED] = rows - taught - self._skipped.total()
        return Result(self._id if taught else None, dict(self._taught), +self._skipped, regulars)
