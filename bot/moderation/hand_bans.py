"""Learns from the bans that admins give in Telegram's own menu.

A ban may be for rudeness, so its label is provisional: it waits in /review, causes no automatic
removal, and is taken back by an unban.
"""

from bot.base.clock import DAY
from bot.context import GroupContext
from bot.moderation import badges, campaigns, deleting, labelling, rights, undoing
from bot.moderation.labelling import LabelResult
from bot.store.admins import Admin
from bot.store.message import Decision, Flag, StoredMessage
from bot.store.messages import Found
from model import addresses

_MOST_ASKED = 3  # of one sender's unlike messages, the likeliest spam first


def on_ban(ctx: GroupContext, admin: Admin, sender_id: int) -> LabelResult | None:
    """Learn the sender's message if it is clear what the ban was for. If not, ask."""
    recent = ctx.store.messages.recent_of(ctx.chat_id, sender_id, ctx.now - DAY)
    undecided = [stored for stored in recent if stored.checked and not stored.decision]
    if not rights.why_cannot_delete(ctx, admin):
        badged = [stored for stored in undecided if stored.flag is Flag.SUSPECTED]
        staying = rights.undeletable(ctx, badged)
        going = [stored for stored in badged if stored.id not in staying]
        badges.withdraw(ctx, deleting.delete(ctx, going))
    suspects = sorted(filter(_says_something, undecided), key=lambda stored: -stored.probability)
    if not suspects or any(stored.decision is Decision.SPAM for stored in recent):
        return None  # the ban follows an admin's own label, or is for nothing that they wrote
    spam, *others = ctx.store.messages.reread(suspects)
    copies = campaigns.copies_of(spam, others)
    known = ctx.store.filter.label_on(ctx.chat_id, spam.content)
    has_record = spam.regular or ctx.store.members.get(ctx.chat_id, sender_id).has_record
    if has_record or len(copies) < len(others) or (known and not known.spam):
        _ask(ctx, [spam, *(stored for stored in others if stored not in copies)])
    elif known:
        settled = [stored for stored in (spam, *copies) if stored.flag is not Flag.REMOVED]
        badges.withdraw(ctx, ctx.store.messages.decide(settled, Decision.SPAM))
    elif ctx.store.label_records.count(ctx.chat_id) < labelling.MAX_LABELS:
        badges.withdraw(ctx, ctx.store.messages.decide(copies, Decision.SPAM))
        return labelling.label(ctx, admin, spam, spam=True, as_shown=False, provisional=True)
    return None


def on_unban(ctx: GroupContext, admin: Admin, sender_id: int) -> None:
    for record in ctx.store.label_records.provisional_against(ctx.chat_id, sender_id):
        undoing.undo(ctx, admin, record)
    waiting = ctx.store.messages.recent_of(ctx.chat_id, sender_id, 0)
    ctx.store.messages.dismiss([stored for stored in waiting if stored.flag is Flag.BAN_ASKED])


def _says_something(stored: StoredMessage) -> bool:
    """Whether it is more than small talk or a sticker."""
    if stored.is_of_kind("sticker"):
        return False
    leans_to_spam = stored.badged or stored.flag is not Flag.NONE
    return bool(leans_to_spam or stored.sketch.stems or stored.media or addresses(stored.text))


def _ask(ctx: GroupContext, messages: Found) -> None:
    """A badge that still stands asks already."""
    asked = [
        stored for stored in messages[:_MOST_ASKED] if stored.deleted or not stored.flag.accuses
    ]
    badges.withdraw(ctx, ctx.store.messages.flag(asked, Flag.BAN_ASKED))
