"""Naive Bayes over weighted counts. Pure functions: counts in, numbers out."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from model.clues import FIRST_CLUE, SCRIPT, Reading
from model.table import COLUMNS, HAM, MESSAGES, OBSERVED, SPAM, Rows

Weights = NDArray[np.float64]

THRESHOLD = 0.65  # Nearly the fewest mistakes in replay, and five misses to a false badge.
DOUBT = 0.3  # Of the messages between this and the threshold, about half are spam.

UNIT = 100  # The weighted count of one whole message. Integers make unlearning exact.
SMOOTHING = 0.45  # Added to both counts of every clue. So little that one label moves a new clue.
SCALE = 2.6  # Clues overlap, so n of them are worth only this times the root of n.

_PRIOR = -1.3  # Log-odds, fitted with SCALE so that probabilities come true in replay.
# Log-odds taken off until a group's ham is known. Latin letters serve the most languages and
# topics, so the starter's ham vouches for the least of their talk.
_CAUTION, _LATIN_CAUTION = 1.8, 2.8
_ACQUAINTED = 30  # Ham messages in a script that halve the caution.
_FREE_LABELS, _LABELS_PER_HAM = 2, 1.6  # Keep ham unbadged after fifty spam labels and no others.
_NEARLY_ALL = 7  # A power that is a half when nine clues in ten are known, as in a near-copy.
_STARTER_CREDIT = 12  # The most that the starter's ham is worth, in the group's own messages.

_RATES = {SPAM: 3.6, HAM: 0.6, OBSERVED: 1.2}  # Spam is labelled seldom, so each must teach more.
_MARGIN = 1.7  # Log-odds past the threshold at which a message still teaches half as much.

_MEDIA_SCALE, _MEDIA_SMOOTHING = 3.0, 0.05  # One label on a picture outweighs the lowest prior.
_SIGHTING = (
    0.02  # Of a ham label, for each observation: only a picture in daily use outlasts /spam.
)
_MOST_FOR_MEDIA = 1.0  # A known good picture is easy to attach to a scam.
_MOST_FROM_SIGNALS = 1.0  # They only tip a close case.


def logistic(score: float) -> float:
    """Turn log-odds, however large, into a probability."""
    return 0.5 + 0.5 * math.tanh(score / 2)


def prior(reading: Reading, starter: Rows, learned: Rows) -> float:
    """The log-odds before any clue: lower while little ham was seen in the message's script."""
    _, ham, observed = learned[SCRIPT, MESSAGES:].tolist()
    opinionated = reading.script == "LATIN" and starter.item(SCRIPT, MESSAGES + HAM)
    caution = _LATIN_CAUTION if opinionated else _CAUTION
    return float(_PRIOR - caution * _ACQUAINTED / (_ACQUAINTED + ham + observed))


def weigh(reading: Reading, starter: Rows, learned: Rows, dilution: int = 0) -> Weights:
    """The tempered log-likelihood ratio of each id; zero for those that are not clues.

    `dilution` tempers them as if the message had that many more.
    """
    sides = _sides(round(100 * _unchecked(starter, learned)))
    logs = np.log(learned.dot(sides) + starter.dot(_sides(0)) + SMOOTHING)
    weights: Weights = logs[:, 0] - logs[:, 1]
    weights *= SCALE / math.sqrt(max(reading.media.start - FIRST_CLUE + dilution, 1))
    weights[:FIRST_CLUE] = 0
    if reading.media.start < len(weights):
        media = _weigh_media(learned[reading.media])
        if media.max(initial=0) > _MEDIA_SCALE:  # No caption excuses a picture known as spam.
            weights = weights.clip(min=0)
        weights[reading.media] = media
        signals = weights[reading.signals]
        signals /= max(1.0, np.abs(signals).sum() / _MOST_FROM_SIGNALS)
    return weights


def _unchecked(starter: Rows, learned: Rows) -> float:
    """The share of the spam counts that may reflect only the language, for lack of ham to compare.

    A language explains some of a message's clues being known from spam, but not nearly all.
    """
    spam, ham, observed = learned[SCRIPT, MESSAGES:].tolist()
    compared = ham + observed + min(starter.item(SCRIPT, MESSAGES + HAM), _STARTER_CREDIT)
    known = np.count_nonzero(learned[FIRST_CLUE:, SPAM]) / max(len(learned) - FIRST_CLUE, 1)
    share = spam / (spam + _FREE_LABELS + _LABELS_PER_HAM * compared)
    return float(share * (1 - known**_NEARLY_ALL))


@cache
def _sides(percent: int) -> Weights:
    """Rows of counts times this are two columns, spam and ham, with some spam added to the ham."""
    sides = np.zeros((COLUMNS, 2))
    sides[SPAM, 0] = sides[HAM, 1] = sides[OBSERVED, 1] = 1
    sides[SPAM, 1] = percent / 100
    return sides / UNIT


def _weigh_media(learned: Rows) -> Weights:
    """By whole messages: a picture is known again even if its caption left little to learn."""
    spam = learned[:, MESSAGES + SPAM] * (learned[:, SPAM] > 0)  # Everyday labels weigh nothing.
    ham = learned[:, MESSAGES + HAM] + _SIGHTING * learned[:, MESSAGES + OBSERVED]
    weights = _MEDIA_SCALE * np.log((spam + _MEDIA_SMOOTHING) / (ham + _MEDIA_SMOOTHING))
    capped: Weights = np.maximum(weights, -_MOST_FOR_MEDIA)
    return capped


def lesson(score: float, kind: int) -> int:
    """What a message adds to each of its clues: the more, the nearer it came to being misjudged.

    Su et al., "Discriminative parameter learning for Bayesian networks", 2008.
    """
    lead = score - math.log(THRESHOLD / (1 - THRESHOLD))
    surprise = logistic(_MARGIN - lead if kind == SPAM else _MARGIN + lead)
    return max(round(UNIT * _RATES[kind] * surprise), 1 if kind == SPAM else 0)


def word_probability(spam: int, spam_total: int, ham: int, ham_total: int) -> float:
    """The chance that a message with this word is spam, if spam and ham were equally common.

    >>> round(word_probability(250, 2000, 5, 1000), 3)
    0.962
    """
    p, q = spam / max(spam_total, 1), ham / max(ham_total, 1)
    return p / (p + q) if p + q else 0.5
