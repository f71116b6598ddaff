"""Who is told of a suspect, and how: by its own badge, by a wave's summary, or by a card."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.base.clock import DAY, MINUTE
from bot.context import GroupContext
from bot.store.message import Flag, StoredMessage
from bot.store.messages import Found
from bot.transport.bot_messages import BotMessage, Purpose

_BEFORE_A_WAVE = 5  # badges in a minute
_CARDS_A_MINUTE = 5  # a raid of varied texts must not bury an admin's phone
_COMPARED = 50  # waiting messages among which a campaign's first is looked for


class Wave(NamedTuple):
    """A raid, whose messages share one summary in place of their badges."""

    id: int
    size: int
    first_new: StoredMessage
    summary: BotMessage | None  # None if the wave begins now


class Announcement(NamedTuple):
    """What is to be shown, by `bot.views.badges.show`."""

    cards: Sequence[tuple[int, StoredMessage]] = ()  # each with the admin who gets it
    badges: Sequence[StoredMessage] = ()
    wave: Wave | None = None


def announce(ctx: GroupContext, suspects: Found, *, use_cards: bool = True) -> Announcement:
    """Make a campaign known: to the admins who asked, and to the group unless they suffice."""
    if not suspects or not use_cards:
        return in_group(ctx, suspects)
    private = to_admins(ctx, suspects[0])
    if ctx.group.announce == "admins" and ctx.store.subscribers.of(ctx.chat_id):
        return private
    return in_group(ctx, suspects)._replace(cards=private.cards)


def to_admins(ctx: GroupContext, stored: StoredMessage) -> Announcement:
    """A card for each admin who asked for them, but only one for each campaign."""
    admins = ctx.store.subscribers.of(ctx.chat_id)
    is_news = admins and _starts_a_campaign(ctx, stored)
    if is_news and ctx.allow("cards", per=MINUTE, times=_CARDS_A_MINUTE):
        return Announcement(cards=[(admin_id, stored) for admin_id in admins])
    return Announcement()


def in_group(ctx: GroupContext, suspects: Found) -> Announcement:
    """Give each suspect its one badge, or its place in a wave."""
    new = [each for each in suspects if not each.announced_at and each.message_id is not None]
    latest = ctx.store.messages.announced(ctx.chat_id, ctx.now - MINUTE, ctx.now, _BEFORE_A_WAVE)
    if new and len(latest) + len(new) > _BEFORE_A_WAVE:
        return Announcement(wave=_join_wave(ctx, new, latest))
    return Announcement(badges=ctx.store.messages.announce(new, ctx.now))


def instead_of_card(ctx: GroupContext, stored_id: int) -> Announcement:
    """Badge in the group after all, if a card found no admin to tell."""
    stored = ctx.store.messages.get(ctx.chat_id, stored_id)
    if stored and stored.flag is Flag.SUSPECTED and not ctx.store.subscribers.of(ctx.chat_id):
        return in_group(ctx, [stored])
    return Announcement()


def withdraw(ctx: GroupContext, messages: Found) -> None:
    """Remove decided messages' badges, and the summary of any wave that is left empty."""
    for stored in messages:
        ctx.bot_messages.retract(ctx.chat_id, Purpose.BADGE, stored.id)
    for wave in {stored.wave for stored in messages if stored.wave}:
        if not ctx.store.messages.in_wave(ctx.chat_id, wave, limit=1):
            ctx.bot_messages.retract(ctx.chat_id, Purpose.WAVE, wave)


def message_behind(ctx: GroupContext, message_id: int) -> StoredMessage | None:
    """The message that one of the bot's own is the badge of."""
    badge = ctx.bot_messages.find(ctx.chat_id, message_id=message_id)
    if badge and badge.purpose == Purpose.BADGE:
        return ctx.store.messages.get(ctx.chat_id, badge.subject_id)
    return None


def _join_wave(ctx: GroupContext, new: Found, latest: Found) -> Wave:
    running = latest[0].wave if latest else None
    summary = ctx.bot_messages.find(ctx.chat_id, purpose=Purpose.WAVE, subject_id=running)
    if summary:
        wave = Wave(summary.subject_id, latest[0].wave_size + len(new), new[0], summary)
    else:
        replaced = [stored for stored in latest if stored.flag and not stored.wave]
        wave = Wave(new[0].id, len(replaced) + len(new), new[0], None)
        withdraw(ctx, replaced)
        ctx.store.messages.join_wave(replaced, wave.id)
    ctx.store.messages.announce(new, ctx.now, wave.id, wave.size)
    return wave


def _starts_a_campaign(ctx: GroupContext, stored: StoredMessage) -> bool:
    if stored.flag is Flag.SUSPECTED and not stored.badged:  # it was found as a copy of a label
        return False
    latest, since = ctx.store.messages.flagged(ctx.chat_id, _COMPARED), ctx.now - DAY
    waiting = [it for it in latest if it.id != stored.id and it.flag.accuses and it.seen_at > since]
    repeated = any(other.fingerprint == stored.fingerprint for other in waiting)
    return not (repeated or stored.copies_among(waiting))
