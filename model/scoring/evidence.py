"""Weighing a message against the counts, so that padding it with ordinary talk hides nothing."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from struct import pack
from typing import NamedTuple

import numpy as np

from model.scoring.arithmetic import Weights, prior, weigh
from model.scoring.counts import CountTable, Rows, look_up, look_up_each
from model.text.clues import FIRST_CLUE, VARIANT, Analysis, analyse, pair_ids
from model.text.tokenizer import PIECE

_LEAST_PADDING = 20  # Tokens. Leaving out fewer would only pick on a phrase of an honest message.
_DILUTION = 30  # Clues. Any long text has some passage that looks bad, so a passage counts less.
_TOLL = 0.01  # Log-odds that each clue must bring, which keeps neutral words out of a passage.
_FULL_TOLL = 500  # In a message with more clues than this, the toll shrinks as their weights do.
_LONG_PASSAGE, _DENSER = 100, 2  # Tokens, and how many times their mean a dense part must weigh.
_MOST_REPEATS = 3  # A phrase counts only so often, lest a row of one emoji be the worst passage.
_LONGEST_WORD = 48  # Characters. A longer token may be padding without spaces, and is cut up.
_FINELY_CUT = 5000  # Characters. A longer message is cut into larger pieces, to save time.


class Evidence(NamedTuple):
    """What was judged, and for each of its ids the starter's counts, the learned, and a weight."""

    analysis: Analysis
    started: Rows
    learned: Rows
    weights: Weights
    prior: float
    score: float
    dilution: int
    whole: "Evidence | None" = None  # That of the whole message, if this is of a passage.


def examine(analysis: Analysis, starter: CountTable, segments: list[CountTable]) -> Evidence:
    """Weigh the whole message and its worst passage, and return the one that scores higher."""
    whole = _weighed(analysis, starter[analysis.ids], look_up(segments, analysis.ids))
    return _or_worst_passage(whole, starter, segments)


def examine_each(
    analyses: Sequence[Analysis], starter: CountTable, segments: list[CountTable]
) -> list[Evidence]:
    return [
        _or_worst_passage(it, starter, segments) for it in weigh_each(analyses, starter, segments)
    ]


def weigh_each(
    analyses: Sequence[Analysis], starter: CountTable, segments: list[CountTable]
) -> list[Evidence]:
    """Whole messages alone, without the search for a passage."""
    ids = [analysis.ids for analysis in analyses]
    return list(map(_weighed, analyses, look_up_each([starter], ids), look_up_each(segments, ids)))


def _weighed(analysis: Analysis, started: Rows, learned: Rows, dilution: int = 0) -> Evidence:
    weights, before = weigh(analysis, started, learned, dilution), prior(analysis, started, learned)
    score = before + float(weights.sum())
    return Evidence(analysis, started, learned, weights, before, score, dilution)


def _or_worst_passage(whole: Evidence, starter: CountTable, segments: list[CountTable]) -> Evidence:
    def weighed(some: Analysis, dilution: int = 0) -> Evidence:
        return _weighed(some, starter[some.ids], look_up(segments, some.ids), dilution)

    analysis, searched = whole.analysis, whole
    pieces = _pieces(analysis) if len(analysis.content.text) > 2 * _LEAST_PADDING else []
    if len(pieces) <= _LEAST_PADDING:
        return whole
    if len(pieces) > len(analysis.tokens):
        searched = weighed(analyse(analysis.content, [piece.rstrip() for piece in pieces]))
    worst = whole
    for start, end in _worst_passages(searched):
        if 0 < end - start <= len(pieces) - _LEAST_PADDING:
            words = "".join(pieces[start:end]).split()
            passage = weighed(analyse(analysis.content, words), _DILUTION)
            passage.learned[VARIANT] = whole.learned[VARIANT]  # Only a whole message is a variant.
            worst = passage._replace(whole=whole) if passage.score > worst.score else worst
    return worst


def _pieces(analysis: Analysis) -> list[str]:
    """The message in pieces the size of a word. A piece that ends a token ends with a space."""
    texts = [token.text for token in analysis.tokens]
    if len(texts) <= _LEAST_PADDING and max(map(len, texts), default=0) <= _LONGEST_WORD:
        return texts  # They are too few to search, as most messages' are.
    pieces, step = [], 1 + len(analysis.content.text) // _FINELY_CUT
    for token in analysis.tokens:
        if len(token.text) <= _LONGEST_WORD:
            pieces.append(f"{token.text} ")
        else:
            cut = PIECE.findall(f"{token.text} ")
            pieces += ["".join(cut[n : n + step]) for n in range(0, len(cut), step)]
    return pieces


def _worst_passages(whole: Evidence) -> Iterator[tuple[int, int]]:
    """The start and end of the run of tokens whose clues add up to the most.

    Padding that is faintly like spam makes that run long and weak. Then its densest part follows.
    """
    text = slice(FIRST_CLUE, whole.analysis.media.start)
    tokens = whole.analysis.tokens  # A pair's clues are given to the second of its tokens.
    own = [tokens[0].ids, *[b.ids + pack("II", *pair_ids(a, b)) for a, b in pairwise(tokens)]]
    places = whole.analysis.ids[text].searchsorted(np.frombuffer(b"".join(own), np.uint32))
    edges = np.cumsum([0, *map(len, own)]) // np.uint32().itemsize
    weights = whole.weights[text]
    toll = _TOLL * min(1, math.sqrt(_FULL_TOLL / len(weights)))
    gains = np.add.reduceat(weights.take(places) - toll, edges[:-1])
    repeats = Counter(own)
    gains *= [min(1, _MOST_REPEATS / repeats[ids]) for ids in own]
    start, end = _best_run(gains)
    yield start, end
    if end - start > _LONG_PASSAGE:
        yield _best_run(gains - _DENSER * gains[start:end].mean())


def _best_run(gains: Weights) -> tuple[int, int]:
    """It ends where the running sum is furthest above its lowest point so far."""
    sums = np.concatenate(([0], gains.cumsum()))
    end = int((sums - np.minimum.accumulate(sums)).argmax())
    return int(sums[: end + 1].argmin()), end
