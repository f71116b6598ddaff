"""What one tap does after a spam label: deleting the rest and banning, in a team's groups too."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.context import GroupContext, Seat
from bot.moderation import campaigns, deleting, penalties, rights
from bot.moderation.effects import flags_of
from bot.moderation.rights import Obstacle
from bot.store.admins import Admin
from bot.store.label_records import LabelRecord
from bot.store.members import Member
from bot.store.message import Flag, Penalty, StoredMessage
from bot.store.messages import Found


class Swept(NamedTuple):
    deleted: int = 0
    banned: int = 0  # senders, counted once in each group
    obstacle: Obstacle | None = None
    left: int = 0  # messages in groups where the admin may not delete


def still_offered(ctx: GroupContext, record: LabelRecord) -> Found:
    """The rest of a label's campaign in this group, which one tap can delete."""
    return campaigns.sweepable(ctx, ctx.store.messages.get_all(ctx.chat_id, record.effects.offered))


def is_from_a_regular(ctx: GroupContext, spam: StoredMessage, record: LabelRecord | None) -> bool:
    """The label has wiped its sender's record, and keeps what that was."""
    before = Member(**record.effects.record or {}) if record else Member()
    now = ctx.store.members.get(ctx.chat_id, spam.sender_id)
    return spam.regular or before.regular or now.regular


def sweep_campaign(
    seats: Sequence[Seat], record: LabelRecord, spam: StoredMessage, *, ban: bool
) -> Swept:
    """Delete what a label offered and, if asked, ban its senders, wherever the admin may."""
    deleted = banned = 0
    for here, admin in seats:
        if not rights.why_cannot_delete(here, admin):
            going = still_offered(here, record)
            swept = sweep(here, record, spam, going, campaigns.copies_of(spam, going))
            deleted += len(swept)
            own = [spam] if here.chat_id == spam.chat_id else []
            first = [] if own and is_from_a_regular(here, spam, record) else own
            banned += ban_senders(here, admin, record, first + swept) if ban else 0
    (ctx, _), *_ = seats
    left = sum(len(still_offered(mate, record)) for mate in ctx.teammates)
    return Swept(deleted, banned, left=left)


def finish_sender(
    ctx: GroupContext, admin: Admin, record: LabelRecord | None, spam: StoredMessage
) -> Swept:
    """Ban a spam's sender in this group, and delete what else they have posted there lately."""
    if obstacle := rights.why_cannot_restrict(ctx, admin, Penalty.BAN, spam.sender_id):
        return Swept(obstacle=obstacle)
    theirs = [each for each in campaigns.last_day(ctx) if each.sender_id == spam.sender_id]
    # A regular's talk stays, but what was badged in their name goes.
    doomed = {stored.id for stored in campaigns.sweepable(ctx, theirs)}
    going = [
        it for it in theirs if it.id in doomed or (it.flag is Flag.SUSPECTED and not it.deleted)
    ]
    going = [] if rights.why_cannot_delete(ctx, admin) else going
    swept = sweep(ctx, record, spam, going, campaigns.copies_of(spam, going))
    if on := [spam] if spam.chat_id == ctx.chat_id else theirs[-1:]:
        return Swept(len(swept), ban_senders(ctx, admin, record, on))
    penalties.ban(ctx, spam.sender_id)  # they have not written here yet
    if record:
        ctx.store.label_records.extend(record, banned_in=[ctx.chat_id])
    return Swept(banned=1)


def ban_everywhere(seats: Sequence[Seat], record: LabelRecord, spam: StoredMessage) -> Swept:
    """What another group decides never counts against a regular, who so stays in their group."""
    results = [
        finish_sender(here, admin, record, spam)
        for here, admin in seats
        if here.chat_id == spam.chat_id or not campaigns.has_standing(here, spam.sender_id)
    ]
    seats[0].ctx.store.label_records.amend(record, banned_everywhere=True)
    return Swept(sum(each.deleted for each in results), sum(each.banned for each in results))


def sweep(
    ctx: GroupContext, record: LabelRecord | None, spam: StoredMessage, going: Found, copies: Found
) -> Found:
    """Delete messages after a label. Those from others than its sender stay in /review."""
    swept = deleting.sweep(ctx, going, {copy.id for copy in copies}, known_sender=spam.sender_id)
    if record and swept:
        ctx.store.label_records.extend(record, deleted=flags_of(swept), groups=[ctx.chat_id])
    return swept


def ban_senders(
    ctx: GroupContext, admin: Admin, record: LabelRecord | None, messages: Found
) -> int:
    """Ban each sender once, for their first message, and clear their reactions."""
    firsts = {stored.sender_id: stored for stored in reversed(messages)}.values()
    banned = [
        stored
        for stored in firsts
        if not rights.why_cannot_restrict(ctx, admin, Penalty.BAN, stored.sender_id)
    ]
    clears = not rights.why_cannot_delete(ctx, admin)
    for stored in banned:
        if stored.penalty is not Penalty.BAN:
            penalties.impose(ctx, stored, Penalty.BAN)
        if clears:
            penalties.clear_reactions(ctx, stored.sender_id)
    if record and banned:
        ids = [stored.id for stored in banned]
        ctx.store.label_records.extend(record, banned_for=ids, groups=[ctx.chat_id])
    return len(banned)
