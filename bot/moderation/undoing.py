"""Takes admins' labels back."""

from itertools import accumulate
from typing import NamedTuple

from bot.context import GroupContext
from bot.moderation import penalties
from bot.moderation.effects import discredit, revert, touched
from bot.moderation.penalties import Release, Remark
from bot.store.admins import Admin
from bot.store.label_records import LabelRecord
from bot.store.message import Decision, Flag, StoredMessage

_AT_ONCE = 300  # labels taken back for one tap, which keeps other groups waiting under a second
_CHANGES_PER_LABEL = 10  # putting back this many other messages takes as long as one more label


class UndoResult(NamedTuple):
    record: LabelRecord
    stored: StoredMessage
    remarks: list[Remark]
    unbanned: int  # how many bans it lifted


def undo(ctx: GroupContext, admin: Admin, record: LabelRecord) -> UndoResult:
    store = ctx.store
    record = store.label_records.reread(record)
    store.filter.unlearn(record.label_id)
    stored = store.messages.get(ctx.chat_id, record.stored_id)
    assert stored, "a message is kept for as long as it has a label"
    revert(ctx, stored, record)
    store.label_records.remove(record)
    remarks = [each for here in touched(ctx, record) for each in _lift(here, admin, record, stored)]
    _return_to_earlier_state(ctx, stored, record)
    unbanned = sum(each in (Release.MUST_REJOIN, Release.CAN_WRITE) for each in remarks)
    return UndoResult(record, stored, list(dict.fromkeys(remarks)), unbanned)


def undo_some(ctx: GroupContext, admin: Admin, records: list[LabelRecord]) -> int:
    """Take back the first of these, as many as one tap has time for. Returns how many."""
    work = accumulate(1 + record.effects.size / _CHANGES_PER_LABEL for record in records)
    some = records[: max(1, sum(total <= _AT_ONCE for total in work))]
    for record in some:
        undo(ctx, admin, record)
    return len(some)


def _lift(
    ctx: GroupContext, admin: Admin, record: LabelRecord, spam: StoredMessage
) -> list[Remark]:
    """Lift the bans that went with a label in one group, if the admin may do that there."""
    effects = record.effects
    if ctx.chat_id != record.chat_id:
        admin = ctx.admin(admin.id) or Admin(admin.id, admin.name)
    ids = {*effects.banned_for, *([spam.id] if effects.banned else [])}
    banned = ctx.store.messages.get_all(ctx.chat_id, ids)
    remarks = [each for stored in banned for each in penalties.undo_ban(ctx, admin, stored)]
    if {ctx.chat_id, ctx.group.former_id} & {*effects.banned_in}:
        remarks += penalties.undo_plain_ban(ctx, admin, spam.sender_id)
    return remarks


def _return_to_earlier_state(ctx: GroupContext, stored: StoredMessage, undone: LabelRecord) -> None:
    """That is its previous label, or else waiting for one."""
    store = ctx.store
    standing = store.label_records.last(ctx.chat_id, stored_id=stored.id)
    if not standing:
        if not (stored.badged or stored.is_reactions):  # it was the label that blamed the profile
            store.messages.blame_profile(stored, False)
        store.messages.unlabel(stored, Flag(undone.effects.flag), Decision(undone.effects.decision))
    elif standing.id < undone.id:
        store.messages.label(stored, Decision.SPAM if standing.spam else Decision.HAM)
        if standing.provisional:
            store.messages.flag([stored], Flag.BAN_LEARNED)
        if standing.spam:
            again = discredit(ctx, stored, [], standing.effects)
            store.label_records.amend(standing, record=again.record, talk=again.talk)
