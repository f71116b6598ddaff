"""Deleting without teaching: /remove, a card's button, and clearing a wave."""

from bot.context import GroupContext
from bot.handlers import review
from bot.handlers.requests import Answer, Command, Refusal, Tap, refuse_for, tapped_message, target
from bot.moderation import campaigns, deleting, rights
from bot.store.admins import Admin
from bot.store.message import StoredMessage
from bot.transport.bot_messages import Purpose, View
from bot.views import cards, texts
from bot.views.layout import lines, say, tell


def remove(ctx: GroupContext, command: Command) -> None:
    stored = target(ctx, command)
    thread_id = None if stored.opens_a_topic else command.message.thread_id
    tell(ctx, thread_id, _remove(ctx, command.admin, stored))


def remove_button(ctx: GroupContext, tap: Tap) -> Answer:
    stored = tapped_message(ctx, tap)
    if not stored.flag:
        return review.already_decided(ctx, tap)
    done = _remove(ctx, tap.admin, stored)
    return Answer(view=cards.next_card(ctx, tap.admin.id, done, after=stored))


def wave_button(ctx: GroupContext, tap: Tap) -> Answer:
    refuse_for(ctx, rights.why_cannot_delete(ctx, tap.admin))
    wave = ctx.store.messages.in_wave(ctx.chat_id, tap.number, campaigns.MOST_AT_ONCE)
    doomed = campaigns.sweepable_in_wave(ctx, wave)
    count = len(deleting.sweep(ctx, doomed, spam_ids={stored.id for stored in doomed}))
    if count and len(wave) == campaigns.MOST_AT_ONCE:
        return Answer(say(ctx, texts.WAVE_HAS_MORE, count=count), alert=True)
    ctx.bot_messages.retract(ctx.chat_id, Purpose.WAVE, tap.number)
    spared = say(ctx, texts.SPARED_COUNT, count=len(wave) - count) if count < len(wave) else None
    return Answer(lines(say(ctx, texts.REMOVED_COUNT, count=count), spared), alert=bool(spared))


def _remove(ctx: GroupContext, admin: Admin, stored: StoredMessage) -> View:
    if ctx.admin(stored.sender_id):
        raise Refusal(say(ctx, texts.PROTECTED_ADMIN))
    refuse_for(ctx, rights.why_cannot_delete(ctx, admin, stored))
    deleting.sweep(ctx, [stored], spam_ids=set())
    return View(say(ctx, texts.DELETED))
