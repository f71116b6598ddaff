"""Members' reports. They ask the admins to look, and never teach or delete."""

from bot.base.clock import HOUR
from bot.context import GroupContext
from bot.moderation import badges, talk
from bot.moderation.badges import Announcement
from bot.store.message import KEEP_TEXT, Flag, StoredMessage

REPORTS_FOR_A_BADGE = 3  # from different regulars, as a newcomer's accounts cost nothing
_REPORTS_AN_HOUR = 5  # from one member; more is noise, or an attempt to bury the queue


def report(ctx: GroupContext, stored: StoredMessage, reporter_id: int) -> Announcement | None:
    """Returns what to show, or None if the report is ignored."""
    allowed = ctx.allow(f"reports:{reporter_id}", per=HOUR, times=_REPORTS_AN_HOUR)
    if not allowed or stored.decision or ctx.admin(stored.sender_id):
        return None
    cards = Announcement()
    if not stored.flag.accuses:
        talk.take_back(ctx.store, [stored])
        (stored,) = ctx.store.messages.flag([stored], Flag.REPORTED)
        cards = badges.to_admins(ctx, stored)
    if _is_the_last_needed(ctx, stored, reporter_id) and _may_be_badged(ctx, stored):
        return badges.for_reports(ctx, stored)
    return cards


def _is_the_last_needed(ctx: GroupContext, stored: StoredMessage, reporter_id: int) -> bool:
    """The reporters are kept only as limits, which expire with the message."""
    is_regular = ctx.store.members.get(ctx.chat_id, reporter_id).regular
    if not is_regular or reporter_id == stored.sender_id:
        return False
    is_new = ctx.allow(f"reporter:{stored.id}:{reporter_id}", per=KEEP_TEXT)
    earlier = REPORTS_FOR_A_BADGE - 1
    return is_new and not ctx.allow(f"reporters:{stored.id}", per=KEEP_TEXT, times=earlier)


def _may_be_badged(ctx: GroupContext, stored: StoredMessage) -> bool:
    if stored.flag is not Flag.REPORTED or stored.announced_at or stored.deleted:
        return False
    label = ctx.store.filter.label_on(ctx.chat_id, stored.content)
    trusted = ctx.store.members.get(ctx.chat_id, stored.sender_id).trusted
    return not (trusted or (label and not label.spam) or stored.message_id is None)
