"""Learns the staged rows in short transactions, and takes them all back if that fails."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import islice, starmap

from bot.imports.history import ImportHistory, source_of
from bot.imports.staging import Kind, Skip, StagedRow, Staging
from model import DOUBT, Example, run_in_steps

# Wraps one phase's rows, given its name and size. It may show progress, and raise to stop.
Track = Callable[[Iterator[StagedRow], str, int], Iterator[StagedRow]]

_LARGEST_BATCH = 1000  # rows, which hold the write lock for about a tenth of a second
_KNOWN_PER_ROW = 20


class Importer:
    """One import. When it has run, its public attributes say what it did."""

    def __init__(self, history: ImportHistory, staging: Staging) -> None:
        self._history = history
        self._store = history.store
        self._staging = staging
        self.id = history.begin()
        self.taught: dict[int, Counter[Kind]] = defaultdict(Counter)  # by chat
        self.skipped = Counter({Skip.EMPTY: staging.empty})
        self.regulars = 0  # how many senders became regulars

    def run(self, files: str, track: Track) -> None:
        """Learn all of the rows or none. `files` is how the list of imports names this one."""
        # The disk is synced once, by `finish`, and the pages that every step needs stay in memory.
        self._store.db.execute("PRAGMA synchronous = NORMAL")
        self._store.db.execute("PRAGMA cache_size = -12000")
        try:
            self._learn_all(track)
            if self.taught:
                self._history.finish(self.id, files, self.taught)
        except BaseException:
            self._history.take_back(self.id)
            raise
        if not self.taught:
            self._history.take_back(self.id)
        # A row that neither taught nor was skipped for another reason repeated some other row.
        rows = self._staging.read.total() + self._staging.empty
        taught = sum(kinds.total() for kinds in self.taught.values())
        self.skipped[Skip.REPEATED] = rows - taught - self.skipped.total()

    def _learn_all(self, track: Track) -> None:
        """Labels go first, because they help to keep spam out of the ordinary talk."""
        staging = self._staging
        talk = staging.read[Kind.OBSERVED]
        labels = track(staging.shuffled(observed=False), "Learning", staging.read.total() - talk)
        self._teach(labels, self._store.filter.learn_all, set())
        self._screen(track(staging.shuffled(observed=True), "Checking", talk))
        regulars = staging.regulars()
        rows = track(staging.shuffled(observed=True), "Observing", talk)
        self._teach(rows, self._store.filter.observe_all, regulars)
        run_in_steps(self._store.db.conn, starmap(self._vouch, regulars))

    def _teach(
        self,
        rows: Iterator[StagedRow],
        teach: Callable[..., object],
        regulars: set[tuple[int, int]],
    ) -> None:
        """The running bot gets its turn to write while each batch is analysed."""
        for batch in _batches(rows):
            by_chat: dict[int, list[Example]] = defaultdict(list)
            with self._store.transaction():
                for row in batch:
                    if self._is_to_teach(row, regulars):
                        # Talk is dated now, as the bot erases old talk, which then can't be undone.
                        at = None if row.kind is Kind.OBSERVED else row.at
                        example = Example(
                            row.content, row.kind is Kind.SPAM, at, bool(row.harmless)
                        )
                        by_chat[row.chat_id].append(example)
                        self.taught[row.chat_id][row.kind] += 1
            for chat_id, examples in by_chat.items():
                teach(chat_id, examples, source=source_of(self.id))

    def _is_to_teach(self, row: StagedRow, regulars: set[tuple[int, int]]) -> bool:
        """Record a row as imported, and count the reason if it is to be skipped."""
        is_suspect = row.kind is Kind.OBSERVED and row.suspect
        by_regular = not is_suspect and (row.chat_id, row.sender_id) in regulars
        if not self._history.add_row(self.id, row, row.sender_id if by_regular else None):
            self.skipped[Skip.IMPORTED] += 1
        elif row.overruled or is_suspect:
            self.skipped[Skip.OVERRULED if row.overruled else Skip.SUSPECT] += 1
        else:
            return not self._repeats_harmless_label(row)
        return False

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

    def _vouch(self, chat_id: int, sender_id: int) -> None:
        """Make a regular. A file with nothing new gives back no standing that /spam has taken."""
        if chat_id in self.taught and not self._store.members.get(chat_id, sender_id).vouched_by:
            self._store.members.vouch(chat_id, sender_id, source_of(self.id))
            self.regulars += 1


def _batches(rows: Iterator[StagedRow]) -> Iterator[list[StagedRow]]:
    """A batch is weighed by what came before it, so each is small beside that."""
    done = 0
    while batch := list(islice(rows, min(1 + done // _KNOWN_PER_ROW, _LARGEST_BATCH))):
        done += len(batch)
        yield batch
