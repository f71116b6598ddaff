"""Badges, a wave's summary, and the text of a message that the bot removed by mistake."""

from bot.base import Json
from bot.base.clock import HOUR, MINUTE
from bot.context import GroupContext
from bot.moderation.badges import Announcement, Wave
from bot.store.message import StoredMessage
from bot.transport.bot_messages import Purpose, View, placement
from bot.transport.outbox import DELETE_WINDOW
from bot.views import cards, texts
from bot.views.layout import button, lines, say, tell, tell_admin

_RECOUNT_AFTER = 12  # seconds between a summary's edits, which Telegram rations like sends
_STALE = 30 * MINUTE  # an unsent badge outlasts a restart, but by then the talk has moved on
_PIECE, _MOST_PIECES = 1900, 3  # a character can count twice towards Telegram's limit of 4,096


def show(ctx: GroupContext, announcement: Announcement) -> None:
    for admin_id, stored in announcement.cards:
        tell_admin(ctx, admin_id, cards.card(ctx, stored), ctx.chat_id, stored.id)
    for stored in announcement.badges:
        badge = View(cards.headline(ctx, stored), [cards.label_buttons(ctx, stored)])
        _post(ctx, stored, badge, placement(stored.thread_id, stored.message_id), Purpose.BADGE)
    if announcement.wave:
        _summarise(ctx, announcement.wave)


def mark_edited(ctx: GroupContext, stored: StoredMessage) -> None:
    if badge := ctx.bot_messages.find(ctx.chat_id, purpose=Purpose.BADGE, subject_id=stored.id):
        view = View(say(ctx, texts.BADGE_EDITED), [cards.label_buttons(ctx, stored)])
        ctx.bot_messages.revise(badge, view)


def repost(ctx: GroupContext, stored: StoredMessage) -> None:
    about = {"purpose": Purpose.REPOST, "subject_id": stored.id, "stays": True}
    for start in range(0, len(stored.text), _PIECE)[:_MOST_PIECES]:
        intro = None if start else say(ctx, texts.RESTORED, name=stored.sender_name)
        piece = say(ctx, texts.QUOTE, text=stored.text[start : start + _PIECE])
        tell(ctx, stored.lasting_topic, lines(intro, piece), DELETE_WINDOW, **about)


def _summarise(ctx: GroupContext, wave: Wave) -> None:
    clear = button(ctx, texts.CLEAR_WAVE, "wave", wave.id)
    view = View(say(ctx, texts.WAVE, count=wave.size), [[clear]])
    if wave.summary:
        ctx.bot_messages.revise(wave.summary, view, delay=_RECOUNT_AFTER)
    else:
        _post(ctx, wave.first_new, view, placement(wave.first_new.lasting_topic), Purpose.WAVE)


def _post(
    ctx: GroupContext, stored: StoredMessage, view: View, where: Json, purpose: Purpose
) -> None:
    """A badge is urgent, unless a label found its message: then the confirmation comes first."""
    timing: Json = {"lifetime": int(ctx.group.badge_hours) * HOUR, "within": _STALE}
    about: Json = {"purpose": purpose, "subject_id": stored.id}
    ctx.bot_messages.post(ctx.chat_id, view, where, urgent=stored.badged, **timing, **about)
