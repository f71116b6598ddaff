"""Scoring a message as one group would, and deciding what to do about the verdict."""

import math
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum, auto
from functools import partial

from bot.reading.content import separate_lines
from bot.reading.profile import PROFILE, without_pointers
from bot.store import Store
from bot.store.groups import Group
from bot.store.message import Decision
from model import (
    DOUBT,
    THRESHOLD,
    Content,
    Sender,
    SenderClue,
    Sketch,
    Sketches,
    Verdict,
    logistic,
    stems_of,
)

SURE = 0.99  # the chance of spam from which automatic removal, if switched on, acts
_PROFILE_CAUTION = 0.3  # log-odds. Every newcomer's profile is read, so few may be misjudged
_LABELS_COMPARED = 1000  # a group's latest, among which a near-copy is looked for in about 10 ms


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
    """The team's labels count too, but never against a regular, or against the group's own."""
    own = _score(store, group, content, sender)
    if group.team_id is None or SenderClue.REGULAR in sender.clues or own.repeat or own.variant:
        return own
    shared = _score(store, group, content, sender, also=store.teams.teammates(group))
    overruled = shared.is_spam != own.is_spam == own_label(store, group.id, content)
    return own if overruled else shared


def own_label(store: Store, chat_id: int, content: Content) -> bool | None:
    """Whether a group's label on this, or on a near-copy, is spam. None if it has no such label."""
    if label := store.filter.label_on(chat_id, content):
        return label.spam
    labelled = store.messages.labelled(chat_id, _LABELS_COMPARED)
    sketches = Sketches([stored.sketch for stored in labelled])
    found = sketches.copies_of(Sketch(stems_of(content.text), content.known_by))
    return labelled[found[0]].decision is Decision.SPAM if found else None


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
    if PROFILE in content.signals and not (whole.repeat or whole.variant):
        text = without_pointers(content.text, partial(_is_known_spam, store, (group.id, *also)))
        # Neither the group's talk nor an answer to a member says anything about a profile.
        clues = tuple(clue for clue in sender.clues if clue is not SenderClue.ANSWER)
        owner = replace(sender, clues=clues)
        return judge(text, sender=owner, talk=False, prior_shift=-_PROFILE_CAUTION)
    if whole.is_spam or whole.repeat:
        return whole
    spam = (line for line in map(judge, separate_lines(content)) if line.is_spam)
    return next((line for line in spam if line.repeat or line.variant), whole)


def _is_known_spam(store: Store, chat_ids: Sequence[int], address: str) -> bool:
    return any(store.filter.word(chat_id, address).spam_count for chat_id in chat_ids)


def decide(verdict: Verdict, group: Group, *, regular: bool) -> Action:
    if not verdict.is_spam:
        return Action.DOUBT if verdict.probability >= DOUBT else Action.PASS
    if verdict.probability >= SURE and group.when_sure != "nothing" and not regular:
        return Action.REMOVE
    return Action.BADGE
