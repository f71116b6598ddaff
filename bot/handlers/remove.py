"""/remove and a card's button, which delete without teaching, and clearing a wave."""

from bot.context import GroupContext
from bot.handlers import label, review
from bot.handlers.answers import conclude, take_over
from bot.handlers.requests import Answer, Command, Refusal, Tap, refuse_for, tapped_message, target
from bot.moderation import campaigns, deleting, rights, sweeps
from bot.moderation.sweeps import Swept
from bot.store.admins import Admin
from bot.store.message import Penalty, StoredMessage
from bot.store.messages import Found
from bot.transport.bot_messages import Purpose, View
from bot.views import results, texts
from bot.views.layout import lines, say, tell


def remove(ctx: GroupContext, command: Command) -> None:
    stored = target(ctx, command)
    thread_id = None if stored.opens_a_topic else command.message.thread_id
    tell(ctx, thread_id, _remove(ctx, command.admin, stored))


def remove_button(ctx: GroupContext, tap: Tap) -> Answer:
    stored = tapped_message(ctx, tap)
    if not stored.flag:
        return review.already_decided(ctx, tap)
    return conclude(ctx, tap, stored, _remove(ctx, tap.admin, stored))


def wave_button(ctx: GroupContext, tap: Tap) -> Answer:
    wave, doomed = _wave(ctx, tap)
    count = len(deleting.sweep(ctx, doomed, {stored.id for stored in doomed}))
    if count and len(wave) == campaigns.MOST_AT_ONCE:
        return Answer(say(ctx, texts.WAVE_HAS_MORE, count=count), alert=True)
    ctx.bot_messages.retract(ctx.chat_id, Purpose.WAVE, tap.number)
    spared = _spared(ctx, len(wave) - count)
    return Answer(lines(say(ctx, texts.REMOVED_COUNT, count=count), spared), alert=bool(spared))


def wave_ban_button(ctx: GroupContext, tap: Tap) -> Answer:
    """Learn the surest of its messages, delete them all, and ban their senders."""
    refuse_for(ctx, rights.why_cannot_restrict(ctx, tap.admin, Penalty.BAN))
    wave, doomed = _wave(ctx, tap)
    if not doomed:
        return wave_button(ctx, tap)
    spam = max(doomed, key=lambda stored: stored.probability)
    has_more = len(wave) == campaigns.MOST_AT_ONCE
    tap = tap if has_more else take_over(ctx, tap, spam)
    result = label.teach(ctx, tap, spam, spam=True)
    rest = [stored for stored in doomed if stored.id != spam.id]
    gone = [spam, *sweeps.sweep(ctx, result.record, spam, rest, copies=rest)]
    swept = Swept(len(gone), sweeps.ban_senders(ctx, tap.admin, result.record, gone))
    if has_more:
        return Answer(say(ctx, texts.WAVE_HAS_MORE, count=len(gone)), alert=True)
    said = results.in_words(ctx, result.learned), results.swept(ctx, swept)
    done = label.confirmation(
        ctx, tap, spam, result.record, *said, _spared(ctx, len(wave) - len(gone))
    )
    return conclude(ctx, tap, spam, done, result.record)


def _wave(ctx: GroupContext, tap: Tap) -> tuple[Found, Found]:
    """The wave's messages, and those of them that may go."""
    refuse_for(ctx, rights.why_cannot_delete(ctx, tap.admin))
    wave = ctx.store.messages.in_wave(ctx.chat_id, tap.number, campaigns.MOST_AT_ONCE)
    return wave, campaigns.sweepable_in_wave(ctx, wave)


def _spared(ctx: GroupContext, count: int) -> str:
    return say(ctx, texts.SPARED_COUNT, count=count) if count else ""


def _remove(ctx: GroupContext, admin: Admin, stored: StoredMessage) -> View:
    if ctx.admin(stored.sender_id):
        raise Refusal(say(ctx, texts.PROTECTED_ADMIN))
    refuse_for(ctx, rights.why_cannot_delete(ctx, admin, stored))
    deleting.sweep(ctx, [stored], set(), known_sender=stored.sender_id)
    return View(say(ctx, texts.DELETED))
