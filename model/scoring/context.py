"""The clues that a message has only in a group: its sender's, and how it fits the talk there."""

from model.scoring.arithmetic import prior, weigh_without_talk
from model.scoring.evidence import Evidence
from model.scoring.familiarity import weigh_familiarity
from model.scoring.sender import MENTIONS, Sender, weigh_sender
from model.types import Clue

_SPAM_ELSEWHERE = "[spam elsewhere]"
# These come from what the message holds, and so can earn a badge. The others only add to one.
WRITTEN = {_SPAM_ELSEWHERE, *(f"[{clue}]" for clue in MENTIONS)}

# Members can feed the talk a scam's words, and a standing can be earned or stolen. So these are the
# most log-odds that the talk alone, and that everything together, takes off a scam's text.
_MOST_FOR_TALK, _MOST_IN_ALL = 3.0, 6.5
_LEAST_SCAM = 3.0  # Log-odds. A text that weighs less in other groups is no blatant scam.


def weigh_context(evidence: Evidence, sender: Sender) -> tuple[float, list[Clue]]:
    """The prior for a message with a sender, and the clues that it has besides its own."""
    analysis, whole = evidence.analysis, evidence.whole or evidence
    before = prior(analysis, evidence.started, evidence.learned, with_sender=True)
    of_sender, of_talk = weigh_sender(sender), weigh_familiarity(evidence)
    elsewhere = _weight_elsewhere(evidence)
    if whole is not evidence:
        elsewhere = max(elsewhere, _weight_elsewhere(whole))
    if elsewhere > _LEAST_SCAM:
        text = float(evidence.weights[: analysis.media.start].sum()) + _sum(of_talk)
        score = before + text + _sum(of_sender)
        gap = max(elsewhere - _MOST_FOR_TALK - text, elsewhere - _MOST_IN_ALL - score)
        of_talk += [Clue(_SPAM_ELSEWHERE, gap, 0, 0)] if gap > 0 else []
    return before, of_sender + of_talk


def _weight_elsewhere(evidence: Evidence) -> float:
    analysis, started, learned = evidence[:3]
    return weigh_without_talk(analysis, started, learned, evidence.dilution)


def _sum(clues: list[Clue]) -> float:
    return sum(clue.weight for clue in clues)
