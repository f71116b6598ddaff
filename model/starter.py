"""The counts that every group starts from, and how they are built."""

import zlib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from model.scoring.arithmetic import PER_SPAM, SCALE, SMOOTHING, UNIT, Weights
from model.scoring.counts import COLUMNS, HAM, MESSAGES, SPAM, CountTable
from model.text.clues import FIRST_CLUE, SCRIPT, SHAPE, Analysis, analyse, length_ids, named_ids
from model.text.terms import PERSONAL, named_terms
from model.text.tokens import ids_of
from model.types import Content

Sources = Mapping[str, Iterable[tuple[str, bool]]]  # The (text, is spam) rows of each file.
PATH = Path(__file__).parent / "data" / "starter.bin"
FEWEST_MESSAGES = 3  # A rarer clue could give away a message or its author.

_LARGEST_SOURCE = 550  # Messages. A larger file counts as this many, so that none drowns the rest.
_ROUNDS, _RATE = 20, 0.3  # More rounds only fit the sources' quirks.
_FIRST_COUNT = 1.4  # Every clue starts with this on each side, so that a rare one stays weak.
_HAM_RATE = 1.9  # A false badge is worse than a miss.
_PRIOR, _MARGIN = -1.8, 3.5  # Log-odds. A wide margin spreads the weight over all telling clues.
_SHARPNESS = 1.27  # Stretches the log ratios, which smoothing has pulled towards zero.
_SHAPE_TRUST = 0.6  # Ways of writing differ between groups more than the meanings of words do.
_UNSEEN_SPAM = 10  # Messages added to each script's spam, so that a few speak for no whole script.
_LENGTH_TRUST = 1.45  # Talk is short in every group, and spam seldom is.
_BLANK_TALK = 800  # Ham messages that the blank starter's lengths and shapes count as.
_INERTIA = 0.03  # Counts added for each ham message, so a few labels cannot condemn a common word.
_LENGTHS = [clue for bits in range(12) for clue in length_ids(bits)]


class _Example(NamedTuple):
    analysis: Analysis
    spam: bool
    share: float  # How much it counts: less than 1 if it comes from a large file.


@cache
def load_starter(*, for_pictures: bool = False) -> CountTable:
    path = picture_starter_path() if for_pictures else PATH
    return CountTable.from_bytes(zlib.decompress(path.read_bytes()))


def picture_starter_path(starter: Path | None = None) -> Path:
    """Pictures and profiles have a starter of their own, beside that for messages.

    It has also seen honest screenshots of banks and wallets, which would excuse scams in messages.
    """
    return (starter or PATH).with_stem(f"{(starter or PATH).stem}-pictures")


@cache
def blank_starter() -> CountTable:
    """What stands in for the starter: equal counts on the lengths and shapes that all talk has.

    They favour neither side, but keep a first label from condemning every message of plain words.
    """
    words = [letter * size for letter in "a中" for size in range(1, 17)] + ["A", "Aa", "Aaaaa"]
    talk = [f"{word}{mark} a {word}" for word in words for mark in ("", *",.?!)")]
    shapes = _shape_ids([analyse(Content(text)) for text in talk])
    ids = np.unique(np.array(shapes + _LENGTHS, np.uint32))
    return CountTable.of(ids, _as_counts(np.zeros(len(ids)), np.full(len(ids), _BLANK_TALK)))


def build_starter(sources: Sources, path: Path | None = None) -> None:
    """Count labelled messages into a starter. The order of the rows does not matter."""
    files = [set(rows) for rows in sources.values()]
    rows = sorted((*row, min(1, _LARGEST_SOURCE / len(file))) for file in files for row in file)
    if not rows:
        raise ValueError("There are no messages to build a starter from.")
    examples = [_Example(analyse(Content(text)), spam, share) for text, spam, share in rows]
    distinct = list({example.analysis.fingerprint: example for example in examples}.values())
    (path or PATH).write_bytes(zlib.compress(_count(distinct).to_bytes(), level=9))
    load_starter.cache_clear()


def _count(examples: list[_Example]) -> CountTable:
    """Build the table. Example number `holders[n]` has the clue `ids[clues[n]]`, for every n."""
    analyses = [example.analysis for example in examples]
    held = [np.append(analysis.ids[FIRST_CLUE:], analysis.ids[SCRIPT]) for analysis in analyses]
    holders = np.repeat(np.arange(len(held)), list(map(len, held)))
    ids, clues = np.unique(np.concatenate(held), return_inverse=True)
    tokens = {token.text for analysis in analyses for token in analysis.tokens}
    texts = (clue for token in tokens for _, found in named_terms(token) for clue in found)
    personal = ids_of(clue for clue in texts if clue.startswith(PERSONAL))
    kept = (np.bincount(clues) >= FEWEST_MESSAGES) & ~np.isin(ids, personal)
    taught = (kept & ~np.isin(ids, [analysis.ids[SCRIPT] for analysis in analyses]))[clues]
    ratios = _SHARPNESS * _fit(examples, holders[taught], clues[taught], len(ids))
    ratios[np.isin(ids, _shape_ids(analyses))] *= _SHAPE_TRUST
    ratios[np.isin(ids, _LENGTHS)] *= _LENGTH_TRUST
    ham = np.array([not example.spam for example in examples])
    counts = _as_counts(ratios, np.bincount(clues[ham[holders]], minlength=len(ids)))
    counts[:, MESSAGES + SPAM] = np.rint(
        PER_SPAM * _spam_shares(examples, holders, clues, len(ids))
    )
    return CountTable.of(ids[kept], counts[kept])


def _shape_ids(analyses: list[Analysis]) -> list[int]:
    """The ids of the clues that have no other name than "[shape]"."""
    shapes: set[int] = set()
    others: set[int] = set()
    for analysis in analyses:
        for name, clues in named_ids(analysis):
            (shapes if name == SHAPE else others).update(clues)
    return list(shapes - others)


def _fit(
    examples: list[_Example], holders: NDArray[np.intp], clues: NDArray[np.intp], size: int
) -> Weights:
    """Each clue's log ratio, after rounds in which every message adds its surprise to its clues."""
    spam = np.array([example.spam for example in examples])
    rates = _RATE * np.array([example.share for example in examples]) * np.where(spam, 1, _HAM_RATE)
    sizes = np.array([max(len(example.analysis.ids) - FIRST_CLUE, 1) for example in examples])
    cells = 2 * clues + np.where(spam, SPAM, HAM)[holders]
    counts, ratios = np.full(2 * size, _FIRST_COUNT), np.zeros(size)
    for _ in range(_ROUNDS):
        scores = _PRIOR + SCALE * np.bincount(holders, ratios[clues], len(spam)) / np.sqrt(sizes)
        surprises = 0.5 + 0.5 * np.tanh((_MARGIN - np.where(spam, scores, -scores)) / 2)
        counts += np.bincount(cells, (rates * surprises)[holders], 2 * size)
        ratios = np.log(counts[SPAM::2] / counts[HAM::2])
    return ratios


def _spam_shares(
    examples: list[_Example], holders: NDArray[np.intp], clues: NDArray[np.intp], size: int
) -> Weights:
    """The share of spam that has each clue, within the script whose spam has it most often."""
    spam = np.array([example.share * example.spam for example in examples])
    scripts = np.array([example.analysis.script for example in examples])
    most, shares = np.zeros(size), np.zeros(size)
    for script in np.unique(scripts[spam > 0]):
        in_script = spam * (scripts == script)
        found = np.bincount(clues, in_script[holders], size)
        shares = np.where(found > most, found / (in_script.sum() + _UNSEEN_SPAM), shares)
        most = np.maximum(found, most)
    return shares


def _as_counts(ratios: Weights, ham_messages: NDArray[np.intp]) -> NDArray[np.int32]:
    """Small counts with those ratios, so that a group's own labels soon outweigh them."""
    lesser = SMOOTHING + _INERTIA * ham_messages
    rows = np.zeros((len(ratios), COLUMNS), np.int32)
    for kind, sign in ((SPAM, 1), (HAM, -1)):
        rows[:, kind] = np.rint(UNIT * (lesser * np.exp(np.maximum(sign * ratios, 0)) - SMOOTHING))
    rows[:, MESSAGES + HAM] = ham_messages
    return rows
