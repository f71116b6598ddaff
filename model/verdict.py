"""What the filter thinks of a message, and why."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial

from model.arithmetic import DOUBT, logistic
from model.clues import GIST, WHOLE, read
from model.everyday import is_bare_greeting, is_greeting
from model.evidence import Evidence
from model.gist import words_of
from model.names import named
from model.table import HAM, MESSAGES, OBSERVED, SPAM
from model.values import Clue

_REPEAT_SCORE = 12.0  # Log-odds beyond any threshold that a group would set.
_VARIANT_SCORE = 4.0  # Beyond every threshold too, but by itself short of automatic removal.


@dataclass(frozen=True)
class Verdict:
    """`prior` plus the weights of `clues` is `score`, the log-odds behind `probability`.

    A `repeat` has the same content as a labelled message. A `variant` differs from one that was
    labelled spam only in its punctuation, emoji, numbers or the way that a link was shared.
    """

    probability: float
    is_spam: bool
    prior: float
    score: float
    repeat: bool
    _explain: Callable[[], list[Clue]] = field(repr=False, compare=False)
    variant: bool = False

    @cached_property
    def clues(self) -> tuple[Clue, ...]:
        """Strongest first, as they stood when the message was scored."""
        return tuple(sorted(self._explain(), key=lambda clue: -abs(clue.weight)))


def judge(evidence: Evidence, prior_shift: float, threshold: float) -> Verdict:
    """Add up the clues. No prior or signal makes a badge alone, nor does a bare greeting."""
    reading, prior = evidence.reading, evidence.prior + prior_shift
    score = evidence.score + prior_shift
    probability = logistic(score)
    if _is_variant(evidence):
        return _judge_variant(evidence, prior, score, threshold)
    if probability >= min(threshold, DOUBT) and is_bare_greeting(reading.content):
        return Verdict(logistic(prior), False, prior, prior, False, list)
    is_spam = probability >= threshold and bool(evidence.weights[: reading.signals.start].sum() > 0)
    return Verdict(probability, is_spam, prior, score, False, partial(_clues, evidence))


def judge_repeat(evidence: Evidence, spam: bool, prior_shift: float) -> Verdict:
    """Follow the label on the same content."""
    prior, score = evidence.prior + prior_shift, _REPEAT_SCORE if spam else -_REPEAT_SCORE
    clue = _clue("[repeat]", score - prior, evidence, WHOLE)
    return Verdict(logistic(score), spam, prior, score, True, lambda: [clue])


def _is_variant(evidence: Evidence) -> bool:
    """Labels that counted against nobody weigh nothing, and a greeting is a variant of nothing."""
    gist = evidence.learned[GIST]
    if not (gist.item(0, SPAM) or gist.item(2, SPAM)):
        return False
    condemned = (gist[:, SPAM] > 0) & (gist[:, MESSAGES + SPAM] > gist[:, MESSAGES + HAM])
    words = " ".join(words_of(token.gist) for token in read(evidence.reading.content).tokens)
    return bool(condemned.reshape(2, 2).all(axis=1).any()) and not is_greeting(words)


def _judge_variant(evidence: Evidence, prior: float, score: float, threshold: float) -> Verdict:
    """One more clue makes up what the others lack."""
    lack = [_clue("[variant]", _VARIANT_SCORE - score, evidence, GIST.stop - 1)]
    added = lack if score < _VARIANT_SCORE else []
    score = max(score, _VARIANT_SCORE)
    probability = logistic(score)
    is_spam = probability >= threshold
    return Verdict(
        probability, is_spam, prior, score, False, lambda: added + _clues(evidence), True
    )


def _clues(evidence: Evidence) -> list[Clue]:
    """Give each weight to the first name that holds its clue."""
    ids = evidence.reading.ids.tolist()
    places = {clue: place for place, clue in enumerate(ids)}
    unclaimed = dict.fromkeys(ids, 0.0)
    for clue, weight in zip(ids, evidence.weights.tolist(), strict=True):
        unclaimed[clue] += weight
    sums: dict[str, float] = {}
    heads: dict[str, int] = {}
    for name, clues in named(evidence.reading):
        if clues:
            heads.setdefault(name, places[clues[0]])
            sums[name] = sums.get(name, 0.0) + sum(unclaimed.pop(clue, 0.0) for clue in clues)
    return [_clue(name, weight, evidence, heads[name]) for name, weight in sums.items() if weight]


def _clue(name: str, weight: float, evidence: Evidence, place: int) -> Clue:
    messages = evidence.learned[place, MESSAGES:].tolist()
    return Clue(name, weight, messages[SPAM], messages[HAM] + messages[OBSERVED])
