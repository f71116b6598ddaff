"""Who is told of a suspect, and how: by its own badge, by a wave's summary, or by a card."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.base.clock import DAY, HOUR, MINUTE
from bot.context import GroupContext
from bot.moderation import campaigns
from bot.store.message import Flag, StoredMessage
from bot.store.messages import Found
from bot.transport.bot_messages import BotMessage, Purpose

_BEFORE_A_WAVE = 5  # badges in a minute, or on one campaign in an hour
_CARDS, _REPORT_CARDS = 5, 15  # a minute: a raid of varied texts must not bury an admin's phone
_COMPARED = 50  # waiting messages among which a campaign's first is looked for


class Wave(NamedTuple):
    """A raid, whose messages share one summary in place of their badges."""

    id: int
    size: int
    first_new: StoredMessage
    summary: BotMessage | None  # None if the wave begins now


class Recipient(NamedTuple):
    """An admin's private chat, or the team's chat."""

    chat_id: int
    language: str  # empty for the group's


class Announcement(NamedTuple):
    """What is to be shown, by `bot.views.badges.show`."""

    cards: Sequence[tuple[Recipient, StoredMessage]] = ()
    badges: Sequence[StoredMessage] = ()
    wave: Wave | None = None
    calls_admins: bool = False  # nobody gets a card, so the badge itself is to alert them


def announce(ctx: GroupContext, suspects: Found, *, use_cards: bool = True) -> Announcement:
    """Make a campaign known: to the admins who asked, and to the group unless they suffice."""
    if not suspects:
        return Announcement()
    cards = to_admins(ctx, suspects[0], privately=use_cards)
    if ctx.group.announce == "admins" and _recipients(ctx, privately=use_cards):
        return cards
    return in_group(ctx, suspects)._replace(cards=cards.cards)


def to_admins(ctx: GroupContext, stored: StoredMessage, *, privately: bool = True) -> Announcement:
    """A card for the team and for each admin who asked, but only one for each campaign."""
    recipients = _recipients(ctx, privately=privately)
    kind, most = (
        ("report cards", _REPORT_CARDS) if stored.flag is Flag.REPORTED else ("cards", _CARDS)
    )
    is_news = recipients and not _cards_on(ctx, stored) and _starts_a_campaign(ctx, stored)
    if not (is_news and ctx.allow(kind, per=MINUTE, times=most)):
        return Announcement()
    # Without a badge in this group, its own card is all that its admins would see.
    is_seen = stored.deleted or (stored.flag is Flag.SUSPECTED and ctx.group.announce != "admins")
    if is_seen and any(_has_a_team_card(mate, stored) for mate in ctx.teammates):
        recipients = [each for each in recipients if each.chat_id != ctx.group.team_id]
    return Announcement(cards=[(recipient, stored) for recipient in recipients])


def for_reports(ctx: GroupContext, stored: StoredMessage) -> Announcement:
    """A badge of its own, never a wave, and new cards in place of the first report's."""
    for own in _cards_on(ctx, stored):
        ctx.bot_messages.remove(own)
    (stored,) = ctx.store.messages.announce([stored], ctx.now)
    cards = [(recipient, stored) for recipient in _recipients(ctx, privately=True)]
    only_cards = cards and ctx.group.announce == "admins"
    return Announcement(cards, [] if only_cards else [stored], calls_admins=not cards)


def in_group(ctx: GroupContext, suspects: Found) -> Announcement:
    """Give each suspect its one badge, or its place in a wave."""
    new = [each for each in suspects if not each.announced_at and each.message_id is not None]
    if not new:
        return Announcement()
    announced = partial(ctx.store.messages.announced, ctx.chat_id, until=ctx.now)
    related = announced(since=ctx.now - MINUTE, limit=_BEFORE_A_WAVE)
    if len(related) + len(new) <= _BEFORE_A_WAVE:  # it is no raid, but may be a slow campaign
        related = campaigns.copies_of(new[0], announced(since=ctx.now - HOUR, limit=_COMPARED))
    if len(related) + len(new) > _BEFORE_A_WAVE:
        return Announcement(wave=_join_wave(ctx, new, related))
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


def _cards_on(ctx: GroupContext, stored: StoredMessage) -> list[BotMessage]:
    cards = ctx.bot_messages.cards_of(ctx.chat_id)
    return [own for own in cards if (own.purpose, own.subject_id) == (Purpose.CARD, stored.id)]


def _recipients(ctx: GroupContext, *, privately: bool) -> list[Recipient]:
    admins = ctx.store.subscribers.of(ctx.chat_id).items() if privately else ()
    team = [Recipient(chat.id, chat.language)] if (chat := ctx.team_chat) else []
    return [*team, *map(Recipient._make, admins)]


def _has_a_team_card(ctx: GroupContext, stored: StoredMessage) -> bool:
    """Whether the team's chat already shows a copy from this other group, in the same state."""
    cards = [
        own for own in ctx.bot_messages.cards_of(ctx.chat_id) if own.chat_id == ctx.group.team_id
    ]
    shown = ctx.store.messages.get_all(ctx.chat_id, (own.subject_id for own in cards))
    return bool(campaigns.copies_of(stored, [it for it in shown if it.flag is stored.flag]))


def _join_wave(ctx: GroupContext, new: Found, latest: Found) -> Wave:
    running = latest[0].wave if latest else None
    summary = ctx.bot_messages.find(ctx.chat_id, purpose=Purpose.WAVE, subject_id=running)
    if summary:
        wave = Wave(summary.subject_id, latest[0].wave_size + len(new), new[0], summary)
    else:
        replaced = [it for it in latest if it.flag is Flag.SUSPECTED and not it.wave]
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
    return not campaigns.copies_of(stored, waiting)
