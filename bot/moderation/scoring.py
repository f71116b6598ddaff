"""Scoring a message as one group would, and deciding what to do about the verdict."""

import math
from enum import StrEnum, auto
from functools import partial

from bot.reading.content import separate_lines
from bot.store.groups import Group
from model import DOUBT, THRESHOLD, Content, SpamFilter, Verdict, logistic

SURE = 0.99  # the chance of spam from which automatic removal, if switched on, acts

_USUAL_SPAM_RATE = 0.09  # in the streams on which the filter's own prior was calibrated
_USUAL_WEIGHT = 200  # a group's own rate takes over after about this many messages
# Admins label only some spam, so a group's rate is an underestimate: it counts for half.
_RATE_WEIGHT = 0.5
_NEWCOMER_LIMIT = 0.7  # log-odds either way; a quiet group must still catch its first scam
_REGULAR_LEAST, _REGULAR_MOST = 1.0, 2.0  # log-odds off, which a blatant scam still outweighs


class Action(StrEnum):
    PASS = auto()
    DOUBT = auto()
    BADGE = auto()
    REMOVE = auto()


def _log_odds(probability: float) -> float:
    return math.log(probability / (1 - probability))


_STEPS = {"low": -0.7, "normal": 0, "high": 1.0, "highest": 2.2}  # log-odds from the default
THRESHOLDS = {name: logistic(_log_odds(THRESHOLD) + step) for name, step in _STEPS.items()}


def _rate_shift(spam: int, messages: int) -> float:
    rate = (spam + _USUAL_SPAM_RATE * _USUAL_WEIGHT) / (messages + _USUAL_WEIGHT)
    return _RATE_WEIGHT * (_log_odds(rate) - _log_odds(_USUAL_SPAM_RATE))


def prior_shift(group: Group, *, regular: bool) -> float:
    """The log-odds that the group's own spam rates add for a newcomer, or for a regular."""
    shift = _rate_shift(group.newcomer_spam, group.newcomer_messages)
    newcomer = max(-_NEWCOMER_LIMIT, min(shift, _NEWCOMER_LIMIT))
    if not regular:
        return newcomer
    discount = newcomer - _rate_shift(group.regular_spam, group.regular_messages)
    return newcomer - max(_REGULAR_LEAST, min(discount, _REGULAR_MOST))


def score(spam_filter: SpamFilter, group: Group, content: Content, *, regular: bool) -> Verdict:
    """The verdict on the whole, unless a link, a button or the like repeats labelled spam."""
    shift, threshold = prior_shift(group, regular=regular), THRESHOLDS[group.threshold]
    judge = partial(spam_filter.score, group.id, prior_shift=shift, threshold=threshold)
    whole = judge(content)
    if whole.is_spam or whole.repeat:
        return whole
    spam = (line for line in map(judge, separate_lines(content)) if line.is_spam)
    return next((line for line in spam if line.repeat or line.variant), whole)


def decide(probability: float, group: Group, *, is_spam: bool, regular: bool) -> Action:
    if not is_spam:
        return Action.DOUBT if probability >= DOUBT else Action.PASS
    if probability >= SURE and group.when_sure != "nothing" and not regular:
        return Action.REMOVE
    return Action.BADGE
