"""Weighing a message against the counts, so that padding it with ordinary talk hides nothing."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from model.arithmetic import Weights, prior, weigh
from model.clues import FIRST_CLUE, GIST, Reading, excerpt, ids_by_token
from model.table import Rows, Table, look_up

_LEAST_PADDING = 20  # Tokens. Leaving out fewer would only pick on a phrase of an honest message.
_DILUTION = 30  # Clues. Any long text has some passage that looks bad, so a passage counts less.
_TOLL = 0.01  # Log-odds that each clue must bring, which keeps neutral words out of a passage.
_FULL_TOLL = 500  # Clues. With more, the toll shrinks as their weights do.
_MOST_REPEATS = 3  # Times that a phrase counts, or a row of one emoji would be the worst passage.


class Evidence(NamedTuple):
    """What was judged, and for each of its ids a row of learned counts and a weight."""

    reading: Reading
    learned: Rows
    weights: Weights
    prior: float
    score: float


def examine(reading: Reading, starter: Table, segments: list[Table]) -> Evidence:
    """The whole message or, if that scores higher, its worst passage."""
    whole = _evidence(reading, starter, segments)
    if len(reading.tokens) <= _LEAST_PADDING:
        return whole
    start, end = _worst_passage(whole)
    if start == end or end - start > len(reading.tokens) - _LEAST_PADDING:
        return whole
    passage = _evidence(excerpt(reading, start, end), starter, segments, _DILUTION)
    passage.learned[GIST] = whole.learned[GIST]  # Only a whole message is a variant of another.
    return passage if passage.score > whole.score else whole


def _evidence(
    reading: Reading, starter: Table, segments: list[Table], dilution: int = 0
) -> Evidence:
    started, learned = starter[reading.ids], look_up(segments, reading.ids)
    weights = weigh(reading, started, learned, dilution)
    before = prior(reading, started, learned)
    return Evidence(reading, learned, weights, before, before + float(weights.sum()))


def _worst_passage(whole: Evidence) -> tuple[int, int]:
    """The run of tokens whose clues add up to the most."""
    text = slice(FIRST_CLUE, whole.reading.media.start)
    own = ids_by_token(whole.reading.tokens)
    places = whole.reading.ids[text].searchsorted(np.frombuffer(b"".join(own), np.uint32))
    edges = np.cumsum([0, *map(len, own)]) // np.uint32().itemsize
    weights = whole.weights[text]
    toll = _TOLL * min(1, math.sqrt(_FULL_TOLL / len(weights)))
    gains = np.add.reduceat(weights.take(places) - toll, edges[:-1])
    repeats = Counter(own)
    gains *= [min(1, _MOST_REPEATS / repeats[ids]) for ids in own]
    sums = np.concatenate(([0], gains.cumsum()))
    end = int((sums - np.minimum.accumulate(sums)).argmax())
    return int(sums[: end + 1].argmin()), end
