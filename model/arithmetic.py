"""Naive Bayes over weighted counts. Pure functions: counts in, numbers out."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from model.clues import FIRST_CLUE, Reading
from model.table import HAM, MESSAGES, OBSERVED, SPAM, Rows

Weights = NDArray[np.float64]

THRESHOLD = 0.3  # The fewest mistakes in replay.
DOUBT = 0.15  # Twice the prior: something in the message speaks against it.
PRIOR = -2.5  # Log-odds: about one stranger's message in thirteen is spam.

UNIT = 100  # The weighted count of one whole message. Integers make unlearning exact.
_STARTER_SHARE = 0.3  # So that a group's own labels soon outweigh the starter.
_SCALE, _TEMPERING = 3.0, 0.4  # Clues overlap, so n of them are worth far fewer than n.
_LABEL_ROUNDS = 3  # One label should be enough to correct a mistake.
_OBSERVED_SHARE = 0.5  # Nobody vouched for an observed message.
_MEDIA_STRENGTH = 3.0  # A picture is one clue, where a word is several.
_MOST_FROM_SIGNALS = 1.0  # Leaves even a suspected stranger below the threshold.

# Multiplying rows of counts by this gives two columns, spam and ham, in whole messages.
_SIDES = np.zeros((2 * MESSAGES, 2))
_SIDES[SPAM, 0] = _SIDES[HAM, 1] = _SIDES[OBSERVED, 1] = 1 / UNIT
_STARTER_SIDES = _STARTER_SHARE * _SIDES


@dataclass(frozen=True, slots=True)
class Evidence:
    """A row of counts for each of a reading's ids: the starter's, and those learned since."""

    reading: Reading
    starter: Rows
    learned: Rows


def weigh(evidence: Evidence) -> Weights:
    """The log-likelihood ratio of each id; zero for those that are not clues."""
    reading = evidence.reading
    logs = np.log1p(evidence.learned.dot(_SIDES) + evidence.starter.dot(_STARTER_SIDES))
    weights: Weights = logs[:, 0] - logs[:, 1]
    weights[:FIRST_CLUE] = 0
    weights *= _SCALE / max(len(weights) - FIRST_CLUE, 1) ** _TEMPERING
    if reading.media.start < len(weights):
        weights[reading.media] *= _MEDIA_STRENGTH
        signals = weights[reading.signals]
        signals /= max(1.0, np.abs(signals).sum() / _MOST_FROM_SIGNALS)
    return weights


def logistic(score: float) -> float:
    """Turn log-odds, however large, into a probability."""
    return 0.5 + 0.5 * math.tanh(score / 2)


def spam_probability(evidence: Evidence) -> float:
    return logistic(PRIOR + float(weigh(evidence).sum()))


def lesson(evidence: Evidence, kind: int) -> int:
    """What a message adds to each of its clues: as much as the filter was wrong about it.

    Su et al., "Discriminative parameter learning for Bayesian networks", 2008.
    """
    if kind == OBSERVED:
        return round(UNIT * _OBSERVED_SHARE * spam_probability(evidence))
    evidence = replace(evidence, learned=evidence.learned.astype(np.int32))
    total = 0
    for _ in range(_LABEL_ROUNDS):
        step = round(UNIT * abs((kind == SPAM) - spam_probability(evidence)))
        if not step:
            break
        evidence.learned[:, kind] += step
        total += step
    return total


def word_probability(spam: int, spam_total: int, ham: int, ham_total: int) -> float:
    """The chance that a message with this word is spam, if spam and ham were equally common.

    >>> round(word_probability(250, 2000, 5, 1000), 3)
    0.962
    """
    p, q = spam / max(spam_total, 1), ham / max(ham_total, 1)
    return p / (p + q) if p + q else 0.5
