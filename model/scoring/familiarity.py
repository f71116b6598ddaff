"""How a message compares with its group's talk. Spam seldom speaks of what the group does."""

import math

import numpy as np

from model.scoring.arithmetic import PER_SPAM
from model.scoring.counts import HAM, MESSAGES, OBSERVED, SPAM, Rows
from model.scoring.evidence import Evidence
from model.text.clues import FIRST_CLUE, NOVELTY, SCRIPT, TOTALS
from model.types import Clue

_ENOUGH_TALK = 50  # Messages. With this many, the group's talk counts for half of what it can.

_RARE_SCRIPT = 0.01  # The share of the talk under which a script is one that the group never uses.
_FOR_SCRIPT = 1.5  # Log-odds.

_FOR_NOVELTY = 7.0  # Log-odds for a message that is all new, in a group where nothing is.
_MOST_NOVELTY = 0.2  # More than this above the usual share is only another language.
_FEW_CLUES = 20  # A message with this many counts for half, as a few new words prove little.

_FOR_TOPIC = 0.65  # Of the log of how much more often this group says something than others do.
_LEAST_TOPICAL = 1.0  # That log must pass this, as some word of any message does by chance.
_FEWEST_USES = 3  # Messages. It is also added to the starter's count, which leaves out rarer clues.
_OTHER_TALK = 1000  # Messages added to the starter's, for scripts that it barely knows.


def novelty(evidence: Evidence) -> int:
    """The percentage of a message's clues that the group's talk has never had."""
    uses = _uses(evidence)
    return round(100 - 100 * np.count_nonzero(uses) / len(uses)) if len(uses) else 0


def weigh_familiarity(evidence: Evidence) -> list[Clue]:
    talk, in_script = (_talk(evidence.learned[row]) for row in (TOTALS, SCRIPT))
    uses = _uses(evidence)
    if not (talk and len(uses)):
        return []
    trust = talk / (talk + _ENOUGH_TALK)
    if evidence.analysis.script and talk >= _ENOUGH_TALK and in_script < _RARE_SCRIPT * talk:
        spam = evidence.learned.item(SCRIPT, MESSAGES + SPAM)
        strange = Clue("[rare script]", _FOR_SCRIPT * trust, spam, int(in_script))
    else:
        weight = _weigh_novelty(evidence, len(uses))
        strange = Clue("[new words]" if weight > 0 else "[usual words]", weight, 0, 0)
    return [strange, Clue("[on topic]", -_weigh_topic(evidence, uses, talk), 0, 0)]


def _weigh_novelty(evidence: Evidence, size: int) -> float:
    """Every group keeps meeting new words, so what counts is more or fewer than it usually does."""
    total, messages = evidence.learned[NOVELTY, OBSERVED::MESSAGES].tolist()
    usual = (total + 100) / (messages + 1)
    excess = (novelty(evidence) - usual) / 100 * size / (size + _FEW_CLUES)
    return float(_FOR_NOVELTY * min(excess, _MOST_NOVELTY) * messages / (messages + _ENOUGH_TALK))


def _weigh_topic(evidence: Evidence, uses: Rows, talk: int) -> float:
    """Only the clue that is most particular to the group counts, however long the message is."""
    started = evidence.started[FIRST_CLUE : evidence.analysis.media.start]
    other_talk = evidence.started.item(SCRIPT, MESSAGES + HAM) + _OTHER_TALK
    in_ham = (started[:, MESSAGES + HAM] + float(_FEWEST_USES)) / other_talk
    elsewhere = in_ham + started[:, MESSAGES + SPAM] / PER_SPAM
    ratio = (uses / elsewhere).max(where=uses >= _FEWEST_USES, initial=0) / (talk + _ENOUGH_TALK)
    return _FOR_TOPIC * max(0, math.log(ratio) - _LEAST_TOPICAL) if ratio else 0


def _uses(evidence: Evidence) -> Rows:
    """For each clue of the text, how many of the group's honest messages had it."""
    rows = evidence.learned[FIRST_CLUE : evidence.analysis.media.start]
    return rows[:, MESSAGES + HAM] + rows[:, MESSAGES + OBSERVED]


def _talk(row: Rows) -> int:
    return int(row.item(MESSAGES + HAM) + row.item(MESSAGES + OBSERVED))
