"""Judges a message again once its pictures or its sender's profile are read.

A second look can only accuse: nothing in a picture or a profile takes a badge off.
"""

from dataclasses import replace

from bot.context import GroupContext
from bot.moderation import profiles, rights, senders, talk
from bot.moderation.scoring import SURE, Action, score
from bot.moderation.screening import Screened, choose_action
from bot.store.message import Flag, StoredMessage
from model import SHARED, Content, Picture, Sender, Verdict


def at_pictures(ctx: GroupContext, stored: StoredMessage) -> Screened:
    if not _is_open(stored):
        return Screened(stored)
    content = stored.with_pictures
    sender = senders.with_clues(ctx.store, ctx.chat_id, stored.sender_clues)
    verdict = score(ctx.store, ctx.group, content, sender)
    action = choose_action(ctx, content, verdict, sender, regular=stored.regular)
    if action is Action.PASS or (action is Action.DOUBT and stored.flag):
        return Screened(stored)
    if action is Action.DOUBT:
        return Screened(_accuse(ctx, stored, verdict.probability, Flag.DOUBTFUL))
    is_known = stored.flag is Flag.SUSPECTED
    cannot_remove = is_known and rights.why_cannot_delete(ctx, None, stored)
    if action is Action.REMOVE and (cannot_remove or not _is_sure_twice(ctx, content, sender)):
        action = Action.BADGE
    accused = ctx.store.messages.blame_profile(stored, False)
    accused = _accuse(ctx, accused, verdict.probability, Flag.SUSPECTED)
    action = Action.PASS if is_known and action is Action.BADGE else action
    return Screened(accused, action, other_reason=stored.about_profile)


def _is_sure_twice(ctx: GroupContext, content: Content, sender: Sender) -> bool:
    """Whether its words are surely spam, and it is also a copy of spam or spam in any group.

    A label teaches all of a picture, though the spammer may only have borrowed it.
    """

    def verdict_on(*pictures: Picture) -> Verdict:
        return score(ctx.store, ctx.group, replace(content, pictures=pictures), sender)

    words = [Picture("", picture.text) for picture in content.pictures]
    anywhere = ctx.store.filter.score(SHARED, Content("", pictures=tuple(words)), sender=sender)
    likeness = verdict_on(*(Picture(picture.id, "") for picture in content.pictures))
    return verdict_on(*words).probability >= SURE and (anywhere.is_spam or likeness.is_spam)


def at_profile(ctx: GroupContext, stored: StoredMessage, profile: str) -> Screened:
    """A profile earns a badge at most, however sure the filter is."""
    if not stored.fingerprint or stored.badged or stored.flag is Flag.SUSPECTED:
        return Screened(stored)
    verdict = profiles.verdict_on(ctx, stored, profile)
    if verdict.is_spam or profiles.says_something(profile):
        stored = ctx.store.messages.note_profile(stored, profile)
    if not (verdict.is_spam and _is_open(stored)):
        return Screened(stored)
    stored = ctx.store.messages.blame_profile(stored, True)
    return Screened(_accuse(ctx, stored, verdict.probability, Flag.SUSPECTED), Action.BADGE)


def _is_open(stored: StoredMessage) -> bool:
    return stored.checked and bool(stored.fingerprint) and not (stored.deleted or stored.decision)


def _accuse(ctx: GroupContext, stored: StoredMessage, chance: float, flag: Flag) -> StoredMessage:
    messages = ctx.store.messages
    talk.take_back(ctx.store, [stored])
    stored = messages.rescore(stored, max(chance, stored.probability))
    return messages.suspect(stored) if flag is Flag.SUSPECTED else messages.flag([stored], flag)[0]
