"""Who sent a message, as clues in the same naive Bayes as its words."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from model.types import Clue, Tally


class SenderClue(StrEnum):
    # A sender has exactly one of these four standings.
    FIRST_MESSAGE = "first message"
    NO_RECORD = "no record"  # they have written, but nothing substantial that went unchallenged
    SHORT_RECORD = "short record"
    REGULAR = "regular"
    # And any of these.
    ANSWER = "answer"  # the message replies to another member
    EARLIER_SPAM = "earlier spam"
    MANY_MENTIONS = "many mentions"
    HIDDEN_MENTIONS = "hidden mentions"
    BLOCK_LIST = "block list"  # the operator's list of known spammers has their account


STANDINGS = tuple(SenderClue)[:4]
# The sender put these into the message, so unlike the others they can earn a badge by themselves.
MENTIONS = (SenderClue.MANY_MENTIONS, SenderClue.HIDDEN_MENTIONS)

# The shares of spam and of ham that have each clue, until a group's own figures say otherwise.
_STARTS = {
    SenderClue.FIRST_MESSAGE: (0.55, 0.05),
    SenderClue.NO_RECORD: (0.27, 0.05),
    SenderClue.SHORT_RECORD: (0.11, 0.2),
    SenderClue.REGULAR: (0.07, 0.7),
    SenderClue.ANSWER: (0.04, 0.3),
    SenderClue.EARLIER_SPAM: (0.04, 0.015),
    SenderClue.MANY_MENTIONS: (0.05, 0.01),
    SenderClue.HIDDEN_MENTIONS: (0.04, 0.0001),
    SenderClue.BLOCK_LIST: (0.3, 0.01),
}
_START_SPAM, _START_HAM = 10, 100  # Messages that the starting shares count as.
_MOST_MOVED = 1.0  # Log-odds. Unlabelled spam counts as ham, and must not wear a clue away.
_MOST_EXCUSED = 2.5  # Log-odds. Any standing can be stolen, and any reply faked.

_NONE = Tally(0, 0)


@dataclass(frozen=True)
class Sender:
    """A message's sender clues. `tallies` says how many of the group's messages had each."""

    clues: tuple[SenderClue, ...]
    tallies: Mapping[str, Tally] = field(default_factory=dict)


def weigh_sender(sender: Sender) -> list[Clue]:
    """Each clue's log-likelihood ratio. Together they never excuse a blatant scam.

    >>> [(clue.name, clue.weight > 0) for clue in weigh_sender(Sender(STANDINGS[:1]))]
    [('[first message]', True)]
    """
    all_spam = all_ham = 0
    for standing in STANDINGS:
        tally = sender.tallies.get(standing, _NONE)
        all_spam, all_ham = all_spam + tally.spam, all_ham + tally.ham
    tallies = {clue: sender.tallies.get(clue, _NONE) for clue in sender.clues}
    weights = [_weight(clue, tally, all_spam, all_ham) for clue, tally in tallies.items()]
    if (excess := -_MOST_EXCUSED - sum(weights)) > 0:
        kept = 1 + excess / sum(weight for weight in weights if weight < 0)
        weights = [weight * kept if weight < 0 else weight for weight in weights]
    return [
        Clue(f"[{clue}]", weight, tally.spam, tally.ham)
        for (clue, tally), weight in zip(tallies.items(), weights, strict=True)
    ]


def _weight(clue: SenderClue, tally: Tally, all_spam: int, all_ham: int) -> float:
    in_spam, in_ham = _STARTS[clue]
    start = math.log(in_spam / in_ham)
    in_spam = (tally.spam + _START_SPAM * in_spam) / (all_spam + _START_SPAM)
    in_ham = (tally.ham + _START_HAM * in_ham) / (all_ham + _START_HAM)
    return max(start - _MOST_MOVED, min(math.log(in_spam / in_ham), start + _MOST_MOVED))
