"""Badges, a wave's summary, and a message that the bot removed by mistake."""

from collections.abc import Iterable

from bot.base import Json
from bot.base.clock import HOUR, MINUTE
from bot.context import GroupContext
from bot.moderation import rights
from bot.moderation.badges import Announcement, Wave
from bot.store.message import Penalty, StoredMessage
from bot.transport.bot_messages import File, Purpose, View, placement
from bot.transport.outbox import DELETE_WINDOW
from bot.views import cards, texts
from bot.views.language import clip
from bot.views.layout import button, lines, say, tell

_RECOUNT_AFTER = 12  # seconds between a summary's edits, which Telegram rations like sends
_STALE = 30 * MINUTE  # an unsent badge outlasts a restart, but by then the talk has moved on
_PROBE_AFTER, _PROBE_AFTER_BAN = MINUTE, 10  # seconds; a ban and its deletion come in any order
_MOST_CALLED = 5  # admins mentioned in one message, as Telegram alerts no more
_PIECE, _MOST_PIECES = 1900, 3  # a character can count twice towards Telegram's limit of 4,096


def show(ctx: GroupContext, announcement: Announcement) -> None:
    ctx = ctx.within(ctx.group)  # in the group's language, whoever's tap this follows
    for recipient, stored in announcement.cards:
        cards.send(ctx, recipient, stored)
    for stored in announcement.badges:
        _badge(ctx, stored, calls_admins=announcement.calls_admins)
    if announcement.wave:
        _summarise(ctx, announcement.wave)


def show_all(announcements: Iterable[tuple[GroupContext, Announcement]]) -> None:
    for ctx, announcement in announcements:
        show(ctx, announcement)


def redraw(ctx: GroupContext, stored: StoredMessage) -> None:
    if badge := ctx.bot_messages.find(ctx.chat_id, purpose=Purpose.BADGE, subject_id=stored.id):
        is_edited = stored.edited_text is not None
        text = say(ctx, texts.BADGE_EDITED) if is_edited else cards.headline(ctx, stored)
        view = View(text, cards.label_buttons(ctx, stored))
        ctx.bot_messages.revise(badge, view)


def probe_after_ban(ctx: GroupContext, sender_id: int) -> None:
    """Whoever banned them may have deleted their messages too, of which Telegram says nothing."""
    for stored in ctx.store.messages.recent_of(ctx.chat_id, sender_id, ctx.now - DELETE_WINDOW):
        if stored.announced_at and stored.message_id:
            about = {"purpose": Purpose.BADGE, "subject_id": stored.id}
            if badge := ctx.bot_messages.find(ctx.chat_id, **about):
                ctx.bot_messages.probe(ctx.chat_id, badge.id, stored.message_id, _PROBE_AFTER_BAN)


def repost(ctx: GroupContext, stored: StoredMessage) -> None:
    ctx = ctx.within(ctx.group)
    about = {"purpose": Purpose.REPOST, "subject_id": stored.id, "stays": True}
    pictures, topic = ctx.store.pictures.of(stored), stored.lasting_topic
    for start in range(0, len(stored.text) or len(pictures), _PIECE)[:_MOST_PIECES]:
        intro = None if start else say(ctx, texts.RESTORED, name=stored.sender_name)
        piece = stored.text and say(ctx, texts.QUOTE, text=stored.text[start : start + _PIECE])
        tell(ctx, topic, lines(intro, piece), DELETE_WINDOW, **about)
    for picture in pictures:
        tell(ctx, topic, "", DELETE_WINDOW, file=File(picture.kind, picture.file_id), **about)


def _badge(ctx: GroupContext, stored: StoredMessage, *, calls_admins: bool) -> None:
    text, where = cards.headline(ctx, stored), placement(stored.thread_id, stored.message_id)
    if calls_admins:
        named = ctx.store.admins.named(ctx.chat_id, but=ctx.me.id)[:_MOST_CALLED]
        calls = (say(ctx, texts.MENTION, id=str(it.id), name=clip(it.name, 20)) for it in named)
        text, where = lines(text, ", ".join(calls)), where | {"disable_notification": False}
    badge = View(text, cards.label_buttons(ctx, stored))
    badge_id = _post(ctx, stored, badge, where, Purpose.BADGE)
    ctx.bot_messages.probe(ctx.chat_id, badge_id, stored.message_id or 0, _PROBE_AFTER)


def _summarise(ctx: GroupContext, wave: Wave) -> None:
    rows = [[button(ctx, texts.CLEAR_WAVE, "wave", wave.id)]]
    if not rights.why_cannot_restrict(ctx, None, Penalty.BAN):
        rows.append([button(ctx, texts.BAN_WAVE, "wave_ban", wave.id)])
    view = View(say(ctx, texts.WAVE, count=wave.size), rows)
    if wave.summary:
        ctx.bot_messages.revise(wave.summary, view, delay=_RECOUNT_AFTER)
    else:
        _post(ctx, wave.first_new, view, placement(wave.first_new.lasting_topic), Purpose.WAVE)


def _post(
    ctx: GroupContext, stored: StoredMessage, view: View, where: Json, purpose: Purpose
) -> int:
    """A badge is urgent, unless a label found its message: then the confirmation comes first."""
    timing: Json = {"lifetime": int(ctx.group.badge_hours) * HOUR, "within": _STALE}
    about: Json = {"purpose": purpose, "subject_id": stored.id}
    return ctx.bot_messages.post(ctx.chat_id, view, where, urgent=stored.badged, **timing, **about)
