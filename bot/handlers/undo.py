"""Taking labels back: /undo, Undo on a confirmation, and the owner's list of who labelled what."""

from bot.base.clock import HOUR
from bot.context import GroupContext
from bot.handlers.answers import conclude, take_over
from bot.handlers.label import tapped_label
from bot.handlers.requests import Answer, Command, Refusal, Tap, require_owner
from bot.moderation import undoing
from bot.store.label_records import LabelRecord
from bot.transport.bot_messages import Purpose, View
from bot.views import labellers, results, texts
from bot.views.layout import A_WHILE, button, paragraphs, say, tell

_ASK_AFTER = HOUR  # by then an admin may have forgotten which label was their last


def undo(ctx: GroupContext, command: Command) -> None:
    record = _meant(ctx, command)
    if not (record and (stored := ctx.store.messages.get(ctx.chat_id, record.stored_id))):
        raise Refusal(say(ctx, texts.NOTHING_TO_UNDO))
    if ctx.now - record.at > _ASK_AFTER:
        yes = button(ctx, texts.UNDO_YES, "undo_old", record.id)
        question = results.named(ctx, texts.UNDO_ASK, record, stored)
        view = View(question, [[yes, button(ctx, texts.CANCEL, "cancel")]])
        tell(ctx, command.message.thread_id, view, A_WHILE)
    else:
        result = undoing.undo(ctx, command.admin, record)
        tell(ctx, command.message.thread_id, results.undone(ctx, result))


def undo_button(ctx: GroupContext, tap: Tap) -> Answer:
    return _undo(ctx, tap, tapped_label(ctx, tap)[0])


def undo_old_button(ctx: GroupContext, tap: Tap) -> Answer:
    """Like /undo itself, it also takes back a label that a later one has replaced."""
    return _undo(ctx, tap, _tapped_record(ctx, tap))


def _undo(ctx: GroupContext, tap: Tap, record: LabelRecord) -> Answer:
    (stored,) = ctx.store.messages.get_all(ctx.chat_id, [record.stored_id])
    tap = take_over(ctx, tap, stored)
    done = View(results.undone(ctx, undoing.undo(ctx, tap.admin, record)))
    return conclude(ctx, tap, stored, done)


def labellers_button(ctx: GroupContext, tap: Tap) -> Answer:
    require_owner(ctx, tap.admin)
    return Answer(view=labellers.admins(ctx))


def labels_button(ctx: GroupContext, tap: Tap) -> Answer:
    records, start = _records_of_one_admin(ctx, tap), int(tap.arguments[1])
    return Answer(view=labellers.page(ctx, records, start) if records else labellers.admins(ctx))


def ask_revoke_button(ctx: GroupContext, tap: Tap) -> Answer:
    records = _records_of_one_admin(ctx, tap)
    return Answer(view=labellers.question(ctx, records[0]) if records else labellers.admins(ctx))


def revoke_button(ctx: GroupContext, tap: Tap) -> Answer:
    records = _records_of_one_admin(ctx, tap)
    count = undoing.undo_some(ctx, tap.admin, records)
    return Answer(view=labellers.taken_back(ctx, tap.number, count, left=len(records) - count))


def revoke_one_button(ctx: GroupContext, tap: Tap) -> Answer:
    require_owner(ctx, tap.admin)
    record = _tapped_record(ctx, tap)
    done = results.undone(ctx, undoing.undo(ctx, tap.admin, record))
    left = ctx.store.label_records.latest(ctx.chat_id, admin_id=record.admin_id)
    start = int(tap.arguments[1])
    view = labellers.page(ctx, left, start * (start < len(left))) if left else labellers.admins(ctx)
    return Answer(view=view._replace(text=paragraphs(view.text, done)))


def _tapped_record(ctx: GroupContext, tap: Tap) -> LabelRecord:
    if record := ctx.store.label_records.last(ctx.chat_id, id=tap.number):
        return record
    raise Refusal(say(ctx, texts.EXPIRED))


def _records_of_one_admin(ctx: GroupContext, tap: Tap) -> list[LabelRecord]:
    require_owner(ctx, tap.admin)
    return ctx.store.label_records.latest(ctx.chat_id, admin_id=tap.number)


def _meant(ctx: GroupContext, command: Command) -> LabelRecord | None:
    """The label on the message or confirmation replied to, or else the admin's own last."""
    records, replied = ctx.store.label_records, command.message.reply
    if not replied or replied.from_linked_channel:
        return records.last(ctx.chat_id, admin_id=command.admin.id)
    own = ctx.bot_messages.find(ctx.chat_id, message_id=replied.id)
    if own and own.purpose == Purpose.CONFIRMATION:
        return records.last(ctx.chat_id, id=own.subject_id)
    stored = ctx.store.messages.find(replied)
    return records.last(ctx.chat_id, stored_id=stored.id) if stored else None
