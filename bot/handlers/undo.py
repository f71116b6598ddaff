"""/undo, and Undo on a confirmation."""

from bot.context import GroupContext
from bot.handlers.label import tapped_label
from bot.handlers.requests import Answer, Command, Refusal, Tap
from bot.moderation import undoing
from bot.store.admins import Admin
from bot.store.label_records import LabelRecord
from bot.transport.bot_messages import Purpose, View
from bot.views import cards, results, texts
from bot.views.layout import say, tell


def undo(ctx: GroupContext, command: Command, admin: Admin) -> None:
    if not (record := _meant(ctx, command, admin)):
        raise Refusal(say(ctx, texts.NOTHING_TO_UNDO))
    tell(ctx, command.message.thread_id, results.undone(ctx, undoing.undo(ctx, admin, record)))


def undo_button(ctx: GroupContext, tap: Tap) -> Answer:
    record, stored = tapped_label(ctx, tap)
    done = View(results.undone(ctx, undoing.undo(ctx, tap.admin, record)))
    if tap.private:
        return Answer(view=cards.next_card(ctx, tap.admin.id, done, after=stored))
    tell(ctx, stored.lasting_topic, done)
    return Answer()


def _meant(ctx: GroupContext, command: Command, admin: Admin) -> LabelRecord | None:
    """The label on the message or confirmation replied to, or else the admin's own last."""
    records, replied = ctx.store.label_records, command.message.reply
    if not replied or replied.from_linked_channel:
        return records.last(ctx.chat_id, admin_id=admin.id)
    own = ctx.bot_messages.find(ctx.chat_id, message_id=replied.id)
    if own and own.purpose == Purpose.CONFIRMATION:
        return records.last(ctx.chat_id, id=own.subject_id)
    stored = ctx.store.messages.find(replied)
    return records.last(ctx.chat_id, stored_id=stored.id) if stored else None
