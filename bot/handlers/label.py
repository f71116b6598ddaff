"""/spam and /ham, their buttons, and the buttons of their confirmation."""

from bot.context import GroupContext
from bot.handlers import review
from bot.handlers.requests import Answer, Command, Refusal, Tap, refuse_for, tapped_message, target
from bot.moderation import labelling, penalties, rights
from bot.moderation.labelling import LabelResult, Learned
from bot.store.admins import Admin
from bot.store.label_records import LabelRecord
from bot.store.message import Penalty, StoredMessage
from bot.transport.bot_messages import Purpose, View
from bot.views import badges, cards, results, texts
from bot.views.layout import A_WHILE, BRIEFLY, say, tell


def spam(ctx: GroupContext, command: Command) -> None:
    _label_in_group(ctx, command.admin, target(ctx, command), command.message.thread_id, spam=True)


def ham(ctx: GroupContext, command: Command) -> None:
    _label_in_group(ctx, command.admin, target(ctx, command), command.message.thread_id, spam=False)


def spam_button(ctx: GroupContext, tap: Tap, *, spam: bool = True) -> Answer:
    stored = tapped_message(ctx, tap)
    if tap.private and not stored.flag:
        return review.already_decided(ctx, tap)
    return _label_by_tap(ctx, tap, stored, spam=spam)


def ham_button(ctx: GroupContext, tap: Tap) -> Answer:
    return spam_button(ctx, tap, spam=False)


def insist_button(ctx: GroupContext, tap: Tap) -> Answer:
    return _label_by_tap(ctx, tap, tapped_label(ctx, tap)[1], spam=True)


def sweep_button(ctx: GroupContext, tap: Tap) -> Answer:
    record, stored = tapped_label(ctx, tap)
    refuse_for(ctx, rights.why_cannot_delete(ctx, tap.admin))
    swept = labelling.sweep_offered(ctx, record, stored)
    return _offer_taken(ctx, tap, say(ctx, texts.REMOVED_COUNT, count=len(swept)))


def ban_button(ctx: GroupContext, tap: Tap) -> Answer:
    record, stored = tapped_label(ctx, tap)
    refuse_for(ctx, rights.why_cannot_restrict(ctx, tap.admin, Penalty.BAN, stored.sender_id))
    penalties.impose(ctx, stored, Penalty.BAN)
    ctx.store.label_records.amend(record, banned=True)
    return _offer_taken(ctx, tap, say(ctx, texts.BANNED))


def tapped_label(ctx: GroupContext, tap: Tap) -> tuple[LabelRecord, StoredMessage]:
    """The label that a confirmation's button is about, unless a later one has replaced it."""
    records = ctx.store.label_records
    record = records.last(ctx.chat_id, id=tap.number)
    stands = record and record == records.last(ctx.chat_id, stored_id=record.stored_id)
    if record and stands and (stored := ctx.store.messages.get(ctx.chat_id, record.stored_id)):
        return record, stored
    raise Refusal(say(ctx, texts.EXPIRED))


def _label(
    ctx: GroupContext, admin: Admin, stored: StoredMessage, *, spam: bool, private: bool
) -> tuple[LabelResult, View]:
    """Apply a label, show what the group is to see of it, and return its confirmation."""
    result = labelling.label(ctx, admin, stored, spam=spam, as_shown=not private)
    if result.learned is Learned.FROM_AN_ADMIN:
        raise Refusal(results.labelled(ctx, result))
    badges.show(ctx, result.announcement)
    if result.repost:
        badges.repost(ctx, stored)
    rows = results.offers(ctx, result.record, stored, private=private) if result.record else []
    return result, View(results.labelled(ctx, result), rows)


def _label_in_group(
    ctx: GroupContext, admin: Admin, stored: StoredMessage, thread_id: int | None, *, spam: bool
) -> None:
    (learned, record, *_), confirmation = _label(ctx, admin, stored, spam=spam, private=False)
    sweeps = bool(record and record.effects.offered)
    tell(
        ctx,
        None if stored.opens_a_topic else thread_id,  # that topic may be deleted now
        confirmation,
        A_WHILE if sweeps or learned is Learned.A_REGULARS_WORDS else BRIEFLY,
        urgent=sweeps,  # ahead of the badges on the near-copies
        purpose=Purpose.CONFIRMATION,
        subject_id=record.id if record else 0,
    )


def _label_by_tap(ctx: GroupContext, tap: Tap, stored: StoredMessage, *, spam: bool) -> Answer:
    if not tap.private:
        _label_in_group(ctx, tap.admin, stored, stored.thread_id, spam=spam)
        return Answer()
    _, confirmation = _label(ctx, tap.admin, stored, spam=spam, private=True)
    return Answer(view=cards.next_card(ctx, tap.admin.id, confirmation, after=stored))


def _offer_taken(ctx: GroupContext, tap: Tap, text: str) -> Answer:
    record, stored = tapped_label(ctx, tap)
    offers = results.offers(ctx, record, stored, private=tap.private)
    if tap.private:  # the card on show may be one of those just deleted
        return Answer(view=cards.next_card(ctx, tap.admin.id, View(text, offers), after=stored))
    if tap.on:
        ctx.bot_messages.revise_buttons(tap.on, offers)
    return Answer(text)
