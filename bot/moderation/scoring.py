"""Scoring a message as one group would, and deciding what to do about the verdict."""

import math
from collections.abc import Sequence
from enum import StrEnum, auto
from functools import partial

from bot.reading.content import separate_lines
from bot.store import Store
from bot.store.groups import Group
from model import DOUBT, THRESHOLD, Content, Sender, SenderClue, Verdict, logistic

SURE = 0.99  # the chance of spam from which automatic removal, if switched on, acts


class Action(StrEnum):
    PASS = auto()
    DOUBT = auto()
    CARD = auto()  # no badge, but the admins who asked for cards get one
    BADGE = auto()
    REMOVE = auto()


def _log_odds(probability: float) -> float:
    return math.log(probability / (1 - probability))


_STEPS = {"low": -0.7, "normal": 0, "high": 1.0, "highest": 2.2}  # log-odds from the default
THRESHOLDS = {name: logistic(_log_odds(THRESHOLD) + step) for name, step in _STEPS.items()}


def score(store: Store, group: Group, content: Content, sender: Sender) -> Verdict:
    """The team's labels count too, but never against one of this group's regulars."""
    also = [] if SenderClue.REGULAR in sender.clues else store.teams.teammates(group)
    return _score(store, group, content, sender, also=also)


def is_sure_by_itself(store: Store, group: Group, content: Content, sender: Sender) -> bool:
    """Whether a sure verdict stands without other groups' labels and the unconfirmed ones."""
    unconfirmed = store.label_records.provisional_labels(group.id)
    if not (unconfirmed or group.team_id):
        return True
    verdict = _score(store, group, content, sender, without=unconfirmed)
    return verdict.is_spam and verdict.probability >= SURE


def _score(
    store: Store,
    group: Group,
    content: Content,
    sender: Sender,
    also: Sequence[int] = (),
    without: Sequence[int] = (),
) -> Verdict:
    """The verdict on the whole, unless a link, a button or the like repeats labelled spam."""
    judge = partial(store.filter.score, group.id, sender=sender, also=also, without=without)
    judge = partial(judge, threshold=THRESHOLDS[group.threshold])
    whole = judge(content)
    if whole.is_spam or whole.repeat:
        return whole
    spam = (line for line in map(judge, separate_lines(content)) if line.is_spam)
    return next((line for line in spam if line.repeat or line.variant), whole)


def decide(verdict: Verdict, group: Group, *, regular: bool) -> Action:
    if not verdict.is_spam:
        return Action.DOUBT if verdict.probability >= DOUBT else Action.PASS
    if verdict.probability >= SURE and group.when_sure != "nothing" and not regular:
        return Action.REMOVE
    return Action.BADGE
