"""The owner looks at who labelled what, and takes back all of one admin's labels."""

from bot.context import GroupContext
from bot.handlers.requests import Answer, Tap, require_owner
from bot.moderation import undoing
from bot.store.label_records import LabelRecord
from bot.views import labellers


def labellers_button(ctx: GroupContext, tap: Tap) -> Answer:
    require_owner(ctx, tap.admin)
    return Answer(view=labellers.admins(ctx))


def labels_button(ctx: GroupContext, tap: Tap) -> Answer:
    if not (records := _records(ctx, tap)):
        return labellers_button(ctx, tap)
    return Answer(view=labellers.page(ctx, records, start=int(tap.arguments[1])))


def ask_revoke_button(ctx: GroupContext, tap: Tap) -> Answer:
    if not (records := _records(ctx, tap)):
        return labellers_button(ctx, tap)
    return Answer(view=labellers.confirm_taking_back(ctx, records[0]))


def revoke_button(ctx: GroupContext, tap: Tap) -> Answer:
    records = _records(ctx, tap)
    count = undoing.undo_some(ctx, tap.admin, records)
    return Answer(view=labellers.taken_back(ctx, tap.number, count, left=len(records) - count))


def _records(ctx: GroupContext, tap: Tap) -> list[LabelRecord]:
    require_owner(ctx, tap.admin)
    return ctx.store.label_records.latest(ctx.chat_id, admin_id=tap.number)
