"""Weighing a message against the counts, so that padding it with ordinary talk hides nothing."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np
import regex

from model.arithmetic import Weights, prior, weigh
from model.clues import FIRST_CLUE, GIST, Reading, excerpt, ids_by_token
from model.parts import UNSPACED
from model.table import Rows, Table, look_up

_LEAST_PADDING = 20  # Tokens. Leaving out fewer would only pick on a phrase of an honest message.
_DILUTION = 30  # Clues. Any long text has some passage that looks bad, so a passage counts less.
_TOLL = 0.01  # Log-odds that each clue must bring, which keeps neutral words out of a passage.
_FULL_TOLL = 500  # Clues. With more, the toll shrinks as their weights do.
_MOST_REPEATS = 3  # Times that a phrase counts, or a row of one emoji would be the worst passage.
_LONGEST_WORD = 48  # Characters.
_FINELY_CUT = 5000  # Characters. A longer message is cut into larger pieces, to save time.
_PIECES = regex.compile(
    rf"(?:https?://[!-~]+|[{UNSPACED}]{{1,3}}|[[\w@]--[{UNSPACED}]]+(?:\.[a-z]+/[!-~]*)?|\S)"
    r"\p{P}? ?",
    regex.V1,
)


class Evidence(NamedTuple):
    """What was judged, and for each of its ids a row of learned counts and a weight."""

    reading: Reading
    learned: Rows
    weights: Weights
    prior: float
    score: float


def examine(reading: Reading, starter: Table, segments: list[Table]) -> Evidence:
    """The whole message or, if that scores higher, its worst passage."""
    whole = searched = _evidence(reading, starter, segments)
    if len(reading.content.text) <= 2 * _LEAST_PADDING:
        return whole
    coarseness = 1 + len(reading.content.text) // _FINELY_CUT
    pieces = [piece for token in reading.tokens for piece in _cut_up(token.text, coarseness)]
    if len(pieces) <= _LEAST_PADDING:
        return whole
    if len(pieces) > len(reading.tokens):
        searched = _evidence(excerpt(reading, [p.rstrip() for p in pieces]), starter, segments)
    start, end = _worst_passage(searched)
    if start == end or end - start > len(pieces) - _LEAST_PADDING:
        return whole
    words = "".join(pieces[start:end]).split()
    passage = _evidence(excerpt(reading, words), starter, segments, _DILUTION)
    passage.learned[GIST] = whole.learned[GIST]  # Only a whole message is a variant of another.
    return passage if passage.score > whole.score else whole


def _cut_up(token: str, coarseness: int) -> list[str]:
    """Text without spaces can be padding too, so it is cut into pieces the size of a word."""
    if len(token) <= _LONGEST_WORD:
        return [f"{token} "]
    pieces = _PIECES.findall(f"{token} ")
    return ["".join(pieces[n : n + coarseness]) for n in range(0, len(pieces), coarseness)]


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
