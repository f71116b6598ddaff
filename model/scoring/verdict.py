"""What the filter thinks of a message, and why."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial

from model.scoring.arithmetic import DOUBT, logistic
from model.scoring.context import WRITTEN, weigh_context
from model.scoring.counts import HAM, MESSAGES, OBSERVED, SPAM
from model.scoring.evidence import Evidence
from model.scoring.sender import Sender
from model.text.clues import FINGERPRINT, VARIANT, analyse, named_ids
from model.text.small_talk import is_bare_greeting, is_greeting
from model.text.variants import without_numbers_and_symbols
from model.types import Clue

_REPEAT_SCORE = 12.0  # Log-odds beyond any threshold that a group would set.
_VARIANT_SCORE = 4.0  # Beyond every threshold too, but by itself short of automatic removal.


@dataclass(frozen=True)
class Verdict:
    """`prior` plus the weights of `clues` is `score`, the log-odds behind `probability`.

    A `repeat` has the same content as a labelled message. A `variant` differs from one that was
    labelled spam only in its punctuation, emoji, numbers or the way that a link was shared.
    If the text in one of the content's pictures decided, `picture` is its index there, and the
    clues are that text's.
    """

    probability: float
    is_spam: bool
    prior: float
    score: float
    repeat: bool
    _explain: Callable[[], list[Clue]] = field(repr=False, compare=False)
    variant: bool = False
    picture: int | None = None

    @cached_property
    def clues(self) -> tuple[Clue, ...]:
        """Strongest first, as they stood when the message was scored."""
        return tuple(sorted(self._explain(), key=lambda clue: -abs(clue.weight)))


def judge(
    evidence: Evidence, sender: Sender | None, prior_shift: float, threshold: float
) -> Verdict:
    """Add up the clues. No prior, signal or standing makes a badge alone, nor does a greeting."""
    analysis = evidence.analysis
    prior, added = weigh_context(evidence, sender) if sender else (evidence.prior, [])
    prior += prior_shift
    score = prior + evidence.score - evidence.prior + sum(clue.weight for clue in added)
    if _is_variant(evidence):  # Clues must add up to the score, so one more fills any gap.
        if score < _VARIANT_SCORE:
            added.append(_clue("[variant]", _VARIANT_SCORE - score, evidence, VARIANT.stop - 1))
        score, clues = max(score, _VARIANT_SCORE), partial(_clues, evidence, added)
        return Verdict(
            logistic(score), logistic(score) >= threshold, prior, score, False, clues, True
        )
    probability, clues = logistic(score), partial(_clues, evidence, added)
    if probability < min(threshold, DOUBT):
        return Verdict(probability, False, prior, score, False, clues)
    written = [clue.weight for clue in added if clue.name in WRITTEN]
    if not written and is_bare_greeting(analysis.content):
        added.append(Clue("[greeting]", prior - score, 0, 0))
        return Verdict(logistic(prior), False, prior, prior, False, clues)
    without_signals = evidence.weights[: analysis.signals.start].sum() + sum(written)
    is_spam = probability >= threshold and bool(without_signals > 0)
    return Verdict(probability, is_spam, prior, score, False, clues)


def judge_repeat(evidence: Evidence, spam: bool, prior_shift: float) -> Verdict:
    """Follow the label on the same content, whatever the clues say."""
    prior, score = evidence.prior + prior_shift, _REPEAT_SCORE if spam else -_REPEAT_SCORE
    clue = _clue("[repeat]", score - prior, evidence, FINGERPRINT)
    return Verdict(logistic(score), spam, prior, score, True, lambda: [clue])


def _is_variant(evidence: Evidence) -> bool:
    """Whether a spam label that taught something has the same variant key. Greetings never do."""
    rows = evidence.learned[VARIANT]
    if not (rows.item(0, SPAM) or rows.item(2, SPAM)):
        return False
    # The rows are two pairs, for the key with and without emoji. Both ids of a pair must be spam.
    spam = (rows[:, SPAM] > 0) & (rows[:, MESSAGES + SPAM] > rows[:, MESSAGES + HAM])
    tokens = analyse(evidence.analysis.content).tokens  # The evidence may be of a passage only.
    words = " ".join(without_numbers_and_symbols(token.variant_key) for token in tokens)
    return bool(spam.reshape(2, 2).all(axis=1).any()) and not is_greeting(words)


def _clues(evidence: Evidence, added: list[Clue]) -> list[Clue]:
    """Sum the weights by the names that people see, giving each to the first name that holds it."""
    ids = evidence.analysis.ids.tolist()
    places = {clue: place for place, clue in enumerate(ids)}
    unclaimed = dict.fromkeys(ids, 0.0)
    for clue, weight in zip(ids, evidence.weights.tolist(), strict=True):
        unclaimed[clue] += weight
    sums: dict[str, float] = {}
    first_places: dict[str, int] = {}
    for name, clues in named_ids(evidence.analysis):
        if clues:
            first_places.setdefault(name, places[clues[0]])
            sums[name] = sums.get(name, 0.0) + sum(unclaimed.pop(clue, 0.0) for clue in clues)
    found = [_clue(name, sums[name], evidence, first_places[name]) for name in sums if sums[name]]
    return [clue for clue in added if clue.weight] + found


def _clue(name: str, weight: float, evidence: Evidence, place: int) -> Clue:
    messages = evidence.learned[place, MESSAGES:].tolist()
    return Clue(name, weight, messages[SPAM], messages[HAM] + messages[OBSERVED])
