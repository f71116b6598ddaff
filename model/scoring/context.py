"""The clues that a message has only in a group: its sender's, and how it fits the talk there."""

from dataclasses import replace

from model.scoring.arithmetic import prior, weigh_without_talk
from model.scoring.evidence import Evidence
from model.scoring.familiarity import weigh_familiarity
from model.scoring.sender import MENTIONS, Sender, SenderClue, weigh_sender
from model.text.terms import LINK
from model.text.tokens import ids_of
from model.types import Clue

_SPAM_ELSEWHERE, _HIDDEN = "[spam elsewhere]", f"[{SenderClue.HIDDEN_MENTIONS}]"
# These come from what the message holds, and so can earn a badge. The others only add to one.
WRITTEN = {_SPAM_ELSEWHERE, *(f"[{clue}]" for clue in MENTIONS)}

# Members can feed the talk a scam's words, and a standing can be earned or stolen. So only so many
# log-odds are taken off a scam's text: by the talk alone, and by everything together.
_MOST_FOR_TALK, _MOST_IN_ALL = 3.0, 4.5
_MOST_FOR_A_LINK = 6.5  # In all, if it is a link or a code, as members' own often look like spam.
_FEWEST_WORDS = 5  # With fewer, a text is taken for a code.
_LEAST_SCAM = 3.0  # Log-odds. A text that weighs less in other groups is no blatant scam.
_LINK_ID = ids_of([LINK])[0]


def weigh_context(evidence: Evidence, sender: Sender) -> tuple[float, list[Clue]]:
    """The prior for a message with a sender, and the clues that it has besides its own."""
    analysis, whole = evidence.analysis, evidence.whole or evidence
    before = prior(analysis, evidence.started, evidence.learned, with_sender=True)
    of_sender, of_talk = weigh_sender(sender), weigh_familiarity(evidence)
    text = float(evidence.weights[: analysis.media.start].sum()) + _sum(of_talk)
    if text < 0 and SenderClue.REGULAR not in sender.clues:
        # An innocent text is how hidden mentions go unnoticed, so it is no excuse for them.
        of_sender = [
            replace(c, weight=c.weight - text) if c.name == _HIDDEN else c for c in of_sender
        ]
    elsewhere = _weight_elsewhere(evidence)
    if whole is not evidence:
        elsewhere = max(elsewhere, _weight_elsewhere(whole))
    if elsewhere > _LEAST_SCAM:
        is_prose = (
            len(whole.analysis.tokens) >= _FEWEST_WORDS and _LINK_ID not in whole.analysis.ids
        )
        least_score = elsewhere - (_MOST_IN_ALL if is_prose else _MOST_FOR_A_LINK)
        gap = max(elsewhere - _MOST_FOR_TALK - text, least_score - before - text - _sum(of_sender))
        of_talk += [Clue(_SPAM_ELSEWHERE, gap, 0, 0)] if gap > 0 else []
    return before, of_sender + of_talk


def _weight_elsewhere(evidence: Evidence) -> float:
    analysis, started, learned = evidence[:3]
    return weigh_without_talk(analysis, started, learned, evidence.dilution)


def _sum(clues: list[Clue]) -> float:
    return sum(clue.weight for clue in clues)
