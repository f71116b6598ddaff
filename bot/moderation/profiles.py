"""Senders whose advert is their profile, to which a bland comment or a reaction draws people."""

from bot.base.clock import HOUR
from bot.context import GroupContext
from bot.moderation import campaigns, senders
from bot.moderation.scoring import score
from bot.reading.profile import profile_content
from bot.store.message import StoredMessage
from bot.transport.jobs import Question
from bot.transport.profiles import PROFILE
from model import DOUBT, SenderClue, Verdict, addresses, is_small_talk, is_substantial

KEEP_PROFILE = 6 * HOUR  # for this long, one look-up serves all of a sender's messages and groups
_STRANGERS = (SenderClue.FIRST_MESSAGE, SenderClue.NO_RECORD)


def ask_for(ctx: GroupContext, stored: StoredMessage) -> None:
    """Have a stranger's profile looked up, unless their message is taken for spam already."""
    standing, question = stored.sender_clues[0], Question(PROFILE, stored.sender_id)
    is_open = not (stored.badged or stored.profile or stored.decision)
    if not (ctx.settings.profiles and is_open and stored.sender_id > 0 and standing in _STRANGERS):
        return
    is_first = standing is SenderClue.FIRST_MESSAGE
    if is_first or not ctx.jobs.promises_nothing(question, ctx.received_at - KEEP_PROFILE):
        ctx.in_background(question, "profile", {"stored_id": stored.id}, max_age=KEEP_PROFILE)


def verdict_on(ctx: GroupContext, stored: StoredMessage, profile: str) -> Verdict:
    sender = senders.with_clues(ctx.store, ctx.chat_id, stored.sender_clues)
    return score(ctx.store, ctx.group, profile_content(profile), sender)


def says_something(text: str) -> bool:
    """Whether it is more than "Berlin" or "hello", which no label may condemn."""
    return bool(is_substantial(text) or addresses(text))


def is_what_to_learn(ctx: GroupContext, stored: StoredMessage) -> bool:
    """Whether an admin who calls an unbadged message spam means its sender's profile.

    Spammers have ordinary bios too, so the profile must look like an advert, or the message must
    say next to nothing.
    """
    sent, is_sticker = (
        stored.as_sent,
        stored.is_of_kind("sticker") or stored.is_of_kind("animation"),
    )
    if (
        not stored.profile
        or stored.badged
        or addresses(sent.text)
        or (sent.media and not is_sticker)
    ):
        return False
    chance = verdict_on(ctx, stored, stored.profile).probability
    if chance >= DOUBT and chance > stored.probability:
        return True
    if sent.media or is_substantial(sent.text):
        return False
    return is_small_talk(sent.text) or bool(addresses(stored.profile))


def blame(ctx: GroupContext, stored: StoredMessage) -> None:
    """Have a message stand for its sender's profile, with the others that came with that one."""
    for other in campaigns.sweepable(ctx, campaigns.last_day(ctx)):
        if stored.profile and other.profile == stored.profile and not other.badged:
            ctx.store.messages.blame_profile(other, True)
    ctx.store.messages.blame_profile(stored, True)
