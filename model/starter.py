"""The counts that every group starts from, and how they are built."""

import zlib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from model.arithmetic import SCALE, SMOOTHING, UNIT, Weights
from model.clues import FIRST_CLUE, SCRIPT, Reading, length_ids, read
from model.names import personal_ids, shape_ids
from model.table import COLUMNS, HAM, MESSAGES, SPAM, Table
from model.values import Content

PATH = Path(__file__).parent / "data" / "starter.bin"
FEWEST_MESSAGES = 3  # A rarer clue could give away a message or its author.

_LARGEST_SOURCE = 800  # Messages. A larger file counts as this many, so that none drowns the rest.
_ROUNDS, _RATE = 20, 0.3  # More rounds only fit the sources' quirks.
_HAM_RATE = 1.5  # A false badge is worse than a miss.
_PRIOR, _MARGIN = -1.8, 3.5  # Log-odds. A wide margin spreads a lesson over all the telling clues.
_SHARPNESS = 1.2  # Makes up for the smoothing in a ratio of small counts.
_SHAPE_TRUST = 0.6  # Ways of writing differ between groups more than the meanings of words do.
_INERTIA = 0.03  # Per ham message that holds a clue: no few labels make a common word spam.


class _Example(NamedTuple):
    reading: Reading
    spam: bool
    share: float


@cache
def load() -> Table:
    return Table.from_bytes(zlib.decompress(PATH.read_bytes()))


@cache
def blank() -> Table:
    """For doing without the starter: even counts on the lengths and shapes that all talk has.

    They favour neither side, but keep a first label from condemning every message of plain words.
    """
    words = [letter * size for letter in "a中" for size in range(1, 17)] + ["A", "Aa", "Aaaaa"]
    talk = [f"{word}{mark} a {word}" for word in words for mark in ("", *",.?!)")]
    lengths = [clue for bits in range(12) for clue in length_ids(bits)]
    ids = np.unique(
        np.array(shape_ids([read(Content(text)) for text in talk]) + lengths, np.uint32)
    )
    return Table.of(ids, _as_counts(np.zeros(len(ids)), np.full(len(ids), _LARGEST_SOURCE)))


def build_starter(
    sources: Mapping[str, Iterable[tuple[str, bool]]], path: Path | None = None
) -> None:
    """Count files of (text, is spam) rows into a starter. The order of the rows does not matter."""
    examples = _examples(sources)
    if not examples:
        raise ValueError("There are no messages to build a starter from.")
    (path or PATH).write_bytes(zlib.compress(_count(examples).to_bytes(), level=9))
    load.cache_clear()


def _examples(sources: Mapping[str, Iterable[tuple[str, bool]]]) -> list[_Example]:
    """One for each distinct content."""
    files = [set(rows) for rows in sources.values()]
    rows = sorted((*row, min(1, _LARGEST_SOURCE / len(file))) for file in files for row in file)
    examples = [_Example(read(Content(text)), spam, share) for text, spam, share in rows]
    return list({example.reading.fingerprint: example for example in examples}.values())


def _count(examples: list[_Example]) -> Table:
    """Each place in `holders` and `clues` says that one example has one of the `ids`."""
    readings = [example.reading for example in examples]
    held = [np.append(reading.ids[FIRST_CLUE:], reading.ids[SCRIPT]) for reading in readings]
    holders = np.repeat(np.arange(len(held)), list(map(len, held)))
    ids, clues = np.unique(np.concatenate(held), return_inverse=True)
    tokens = {token for reading in readings for token in reading.tokens}
    kept = (np.bincount(clues) >= FEWEST_MESSAGES) & ~np.isin(ids, personal_ids(tokens))
    taught = (kept & ~np.isin(ids, [reading.ids[SCRIPT] for reading in readings]))[clues]
    ratios = _SHARPNESS * _fit(examples, holders[taught], clues[taught], len(ids))
    ratios[np.isin(ids, shape_ids(readings))] *= _SHAPE_TRUST
    ham = np.array([not example.spam for example in examples])
    counts = _as_counts(ratios, np.bincount(clues[ham[holders]], minlength=len(ids)))
    return Table.of(ids[kept], counts[kept])


def _fit(
    examples: list[_Example], holders: NDArray[np.intp], clues: NDArray[np.intp], size: int
) -> Weights:
    """Each clue's log ratio, after rounds in which every message adds its surprise to its clues."""
    spam = np.array([example.spam for example in examples])
    rates = _RATE * np.array([example.share for example in examples]) * np.where(spam, 1, _HAM_RATE)
    sizes = np.array([max(len(example.reading.ids) - FIRST_CLUE, 1) for example in examples])
    cells = 2 * clues + np.where(spam, SPAM, HAM)[holders]
    counts, ratios = np.ones(2 * size), np.zeros(size)
    for _ in range(_ROUNDS):
        scores = _PRIOR + SCALE * np.bincount(holders, ratios[clues], len(spam)) / np.sqrt(sizes)
        surprises = 0.5 + 0.5 * np.tanh((_MARGIN - np.where(spam, scores, -scores)) / 2)
        counts += np.bincount(cells, (rates * surprises)[holders], 2 * size)
        ratios = np.log(counts[SPAM::2] / counts[HAM::2])
    return ratios


def _as_counts(ratios: Weights, ham_messages: NDArray[np.intp]) -> NDArray[np.int32]:
    """Small counts with those ratios, so that a group's own labels soon outweigh them."""
    lesser = SMOOTHING + _INERTIA * ham_messages
    rows = np.zeros((len(ratios), COLUMNS), np.int32)
    for kind, sign in ((SPAM, 1), (HAM, -1)):
        rows[:, kind] = np.rint(UNIT * (lesser * np.exp(np.maximum(sign * ratios, 0)) - SMOOTHING))
    rows[:, MESSAGES + HAM] = ham_messages
    return rows
