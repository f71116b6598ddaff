"""Measuring the filter: score each labelled message, then give it the feedback an admin would."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from model.spam_filter import SpamFilter

Feedback = Literal["none", "corrections", "all", "bans"]

_CHAT = -1


@dataclass(frozen=True)
class Outcome:
    text: str
    spam: bool
    probability: float
    badged: bool
    removed: bool = False  # Only the whole bot removes messages.


def replay(
    examples: Iterable[tuple[str, bool]], feedback: Feedback, *, starter: bool = True
) -> Iterator[Outcome]:
    """With "corrections", mistakes are labelled and ham that was let through is observed."""
    if feedback == "bans":
        raise ValueError("Texts alone have no senders to ban.")
    with SpamFilter(":memory:", starter=starter) as spam_filter:
        for text, spam in examples:
            verdict = spam_filter.score(_CHAT, text)
            if feedback == "all" or (feedback == "corrections" and verdict.is_spam != spam):
                spam_filter.learn(_CHAT, text, spam=spam)
            elif feedback == "corrections" and not spam:
                spam_filter.observe(_CHAT, text)
            yield Outcome(text, spam, verdict.probability, verdict.is_spam)
