"""Naive Bayes over weighted counts. Pure functions: counts in, numbers out."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from model.scoring.counts import COLUMNS, HAM, MESSAGES, OBSERVED, SPAM, Rows
from model.text.clues import FIRST_CLUE, SCRIPT, TOTALS, Analysis

Weights = NDArray[np.float64]

THRESHOLD = 0.65  # In replay this makes nearly the fewest mistakes: five misses to a false badge.
DOUBT = 0.3  # Of the messages between this and the threshold, about half are spam.

PER_SPAM = 10_000  # The starter says in how many of this many spam messages each clue is found.
UNIT = 100  # Counts are stored in hundredths, because integers make unlearning exact.
SMOOTHING = 0.45  # Added to both counts of every clue. It is small, so one label moves a new clue.
SCALE = 2.6  # Clues overlap, so n of them are worth only this times the root of n.

_PRIOR = -1.3  # Log-odds, fitted with SCALE so that probabilities come true in replay.
# Log-odds taken off until a group's ham is known. Latin letters serve the most languages and
# topics, so in them the starter is the least likely to know a group's talk.
_CAUTION, _LATIN_CAUTION = 1.8, 2.8
_HALF_CAUTION = 60  # After this many ham messages in a script, half of the caution is left.
# With sender clues, the prior is that of any message in a group, and less rests on the text.
_GROUP_PRIOR, _GROUP_CAUTION = -2.5, 0.7
# A picture with more characters than this is likely a screenshot, some part of which will look bad.
_SCREENSHOT_LENGTH, _SCREENSHOT_CAUTION = 250, 0.5
_FOR_SILENCE = 0.7  # Log-odds. Where nobody labels, the clues miss the spam peculiar to the group.
_TALK_PER_LABEL = 500  # Half of that is left if spam is labelled once in this many messages.

# Half the spam counts are discounted when a group's spam labels reach 2 plus 1.6 for each of its
# ham messages. That keeps ham unbadged in a group that has fifty spam labels and no others.
_FREE_LABELS, _LABELS_PER_HAM = 2, 1.6
_NEARLY_ALL = 7  # An exponent that halves the discount when 9 clues in 10 are known from spam.
_STARTER_HAM = 12  # The starter's ham comes from elsewhere, so it counts as only so many messages.

_RATES = {SPAM: 4.2, HAM: 0.6, OBSERVED: 1.0}  # Spam is labelled seldom, so each must teach more.
_LONE_HAM = 4  # With no talk beside them, ham labels count this many times, as spam labels would.
_MARGIN = 1.7  # A message judged rightly by this many log-odds still teaches at half the rate.

_MEDIA_SCALE, _MEDIA_SMOOTHING = 3.0, 0.05  # One label on a picture outweighs the lowest prior.
# An observed picture counts as this much of a ham label, so only daily use outweighs a spam label.
_SIGHTING = 0.02
_MOST_FOR_MEDIA = 1.0  # Log-odds. A known good picture excuses little, as any scam can attach it.
_MOST_FROM_SIGNALS = 1.0  # Log-odds. Signals are weak hints, and should only tip a close case.


def logistic(score: float) -> float:
    """Turn log-odds, however large, into a probability."""
    return 0.5 + 0.5 * math.tanh(score / 2)


def prior(analysis: Analysis, starter: Rows, learned: Rows, *, with_sender: bool = False) -> float:
    """The log-odds before any clue: lower while little ham was seen in the message's script."""
    _, ham, observed = learned[SCRIPT, MESSAGES:].tolist()
    starter_has_latin = analysis.script == "LATIN" and starter.item(SCRIPT, MESSAGES + HAM)
    caution = _LATIN_CAUTION if starter_has_latin else _CAUTION
    caution *= _HALF_CAUTION / (_HALF_CAUTION + ham + observed)
    if not with_sender:
        return float(_PRIOR - caution)
    labels, _, talk = learned[TOTALS, MESSAGES:].tolist()
    silence = talk / (talk + _HALF_CAUTION + _TALK_PER_LABEL * labels)
    return float(_GROUP_PRIOR - _GROUP_CAUTION * caution + _FOR_SILENCE * silence)


def picture_caution(text: str) -> float:
    """Log-odds to take off the prior, for this text in a picture."""
    return _SCREENSHOT_CAUTION if len(text) > _SCREENSHOT_LENGTH else 0


def weigh(analysis: Analysis, starter: Rows, learned: Rows, dilution: int = 0) -> Weights:
    """The scaled log-likelihood ratio of each id, or zero for those that are not clues.

    `dilution` scales them down as if the message had that many more clues.
    """
    sides = _sides(round(100 * _spam_discount(starter, learned)))
    counts = learned.dot(sides) + starter.dot(_sides(0))
    if unlabelled := _unlabelled_spam(learned):
        counts[:, 0] += unlabelled / PER_SPAM * starter[:, MESSAGES + SPAM]
    weights = _log_ratios(counts, analysis, dilution)
    if analysis.media.start < len(weights):
        media = _weigh_media(learned[analysis.media])
        if media.max(initial=0) > _MEDIA_SCALE:  # No caption excuses a picture known as spam.
            weights = weights.clip(min=0)
        weights[analysis.media] = media
        signals = weights[analysis.signals]
        signals /= max(1.0, np.abs(signals).sum() / _MOST_FROM_SIGNALS)
    return weights


def weigh_without_talk(analysis: Analysis, starter: Rows, learned: Rows, dilution: int) -> float:
    """What the text weighs by the starter and the ham labels alone, which no member can change."""
    counts = starter.dot(_sides(0))
    counts[:, 1] += _LONE_HAM * learned[:, HAM] / UNIT
    return float(_log_ratios(counts, analysis, dilution)[: analysis.media.start].sum())


def _log_ratios(counts: Weights, analysis: Analysis, dilution: int) -> Weights:
    logs = np.log(counts + SMOOTHING)
    weights: Weights = logs[:, 0] - logs[:, 1]
    weights *= SCALE / math.sqrt(max(analysis.media.start - FIRST_CLUE + dilution, 1))
    weights[:FIRST_CLUE] = 0
    return weights


def _unlabelled_spam(learned: Rows) -> float:
    """The weight by which a group's talk exceeds its spam labels, in the message's script.

    Talk alone would make every common clue a sign of ham, in spam as well. So that much of the
    starter's spam is counted too, and a clue stands for ham only if it is commoner in the talk.
    """
    spam, _, observed = learned[SCRIPT, :MESSAGES].tolist()
    return float(max(observed - spam, 0) / UNIT)


def _spam_discount(starter: Rows, learned: Rows) -> float:
    """The share of the spam counts that may reflect only the language, for lack of ham to compare.

    A language explains some of a message's clues being known from spam, but not nearly all.
    """
    spam, ham, observed = learned[SCRIPT, MESSAGES:].tolist()
    compared = ham + observed + min(starter.item(SCRIPT, MESSAGES + HAM), _STARTER_HAM)
    known = np.count_nonzero(learned[FIRST_CLUE:, SPAM]) / max(len(learned) - FIRST_CLUE, 1)
    share = spam / (spam + _FREE_LABELS + _LABELS_PER_HAM * compared)
    return float(share * (1 - known**_NEARLY_ALL))


@cache
def _sides(percent: int) -> Weights:
    """A matrix that turns rows into spam and ham counts, adding `percent` of the spam to ham."""
    sides = np.zeros((COLUMNS, 2))
    sides[SPAM, 0] = sides[HAM, 1] = sides[OBSERVED, 1] = 1
    sides[SPAM, 1] = percent / 100
    return sides / UNIT


def _weigh_media(learned: Rows) -> Weights:
    """Count whole messages, so that a picture is known even if its caption made the weight low."""
    spam = learned[:, MESSAGES + SPAM] * (learned[:, SPAM] > 0)  # Skip labels that taught nothing.
    ham = learned[:, MESSAGES + HAM] + _SIGHTING * learned[:, MESSAGES + OBSERVED]
    weights: Weights = _MEDIA_SCALE * np.log((spam + _MEDIA_SMOOTHING) / (ham + _MEDIA_SMOOTHING))
    return weights.clip(min=-_MOST_FOR_MEDIA)


def training_weight(score: float, kind: int) -> int:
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
