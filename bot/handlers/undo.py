"""Taking labels back: /undo, Undo on a confirmation, and the owner's list of who labelled what."""

from bot.context import GroupContext
from bot.handlers.label import tapped_label
from bot.handlers.requests import Answer, Command, Refusal, Tap, require_owner
from bot.moderation import undoing
from bot.store.label_records import LabelRecord
from bot.transport.bot_messages import Purpose, View
from bot.views import cards, labellers, results, texts
from bot.views.layout import say, tell


def undo(ctx: GroupContext, command: Command) -> None:
    if not (record := _meant(ctx, command)):
        raise Refusal(say(ctx, texts.NOTHING_TO_UNDO))
    result = undoing.undo(ctx, command.admin, record)
    tell(ctx, command.message.thread_id, results.undone(ctx, result))


def undo_button(ctx: GroupContext, tap: Tap) -> Answer:
    record, stored = tapped_label(ctx, tap)
    done = View(results.undone(ctx, undoing.undo(ctx, tap.admin, record)))
    if tap.private:
        return Answer(view=cards.next_card(ctx, tap.admin.id, done, after=stored))
    tell(ctx, stored.lasting_topic, done)
    return Answer()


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
