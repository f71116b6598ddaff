"""Learns from the bans that admins give in Telegram's own menu.

A ban may be for rudeness, so its label is provisional: it waits in /review, causes no automatic
removal, and is taken back by an unban.
"""

from bot.base.clock import DAY
from bot.context import GroupContext
from bot.moderation import badges, campaigns, deleting, labelling, rights, undoing
from bot.moderation.effects import flags_of
from bot.moderation.labelling import LabelResult
from bot.reading.message import is_bare_command
from bot.store.admins import Admin
from bot.store.message import Decision, Flag, StoredMessage
from bot.store.messages import Found
from model import addresses

_MOST_ASKED = 3  # of one sender's unlike messages, the likeliest spam first
_DELETED_UNSEEN = (Flag.REMOVED, Flag.SWEPT)


def on_ban(ctx: GroupContext, admin: Admin, sender_id: int) -> LabelResult | None:
    """Learn the sender's message if it is clear what the ban was for. If not, ask."""
    recent = ctx.store.messages.recent_of(ctx.chat_id, sender_id, ctx.now - DAY)
    ctx.store.messages.dismiss([it for it in recent if it.flag is Flag.REACTIONS])
    undecided = [it for it in recent if it.checked and (not it.decision or it.flag is Flag.SWEPT)]
    if not rights.why_cannot_delete(ctx, admin):
        _delete_badged(ctx, undecided)
    suspects = sorted(filter(_says_something, undecided), key=lambda stored: -stored.probability)
    if not suspects or any(it.has_label and it.decision is Decision.SPAM for it in recent):
        return None  # the ban follows an admin's own label, or is for nothing that they wrote
    spam, *others = ctx.store.messages.reread(suspects)
    copies = campaigns.copies_of(spam, others)
    known, records = ctx.store.filter.label_on(ctx.chat_id, spam.content), ctx.store.label_records
    is_honest = not known.spam if known else campaigns.is_a_regulars_words(ctx, spam)
    has_record = spam.regular or ctx.store.members.get(ctx.chat_id, sender_id).has_record
    if has_record or is_honest or len(copies) < len(others):
        _ask(ctx, [spam, *(stored for stored in others if stored not in copies)])
    elif known and known.id not in records.provisional_labels(ctx.chat_id):
        _settle(ctx, [spam, *copies])
    elif records.count(ctx.chat_id) < labelling.MAX_LABELS:
        settled = _settle(ctx, copies)
        result = labelling.label(ctx, admin, spam, spam=True, as_shown=False, provisional=True)
        if result.record:
            records.extend(result.record, reflagged=flags_of(settled))
        return result
    return None


def on_unban(ctx: GroupContext, admin: Admin, sender_id: int) -> None:
    for record in ctx.store.label_records.provisional_against(ctx.chat_id, sender_id):
        undoing.undo(ctx, admin, record)
    waiting = ctx.store.messages.recent_of(ctx.chat_id, sender_id, 0)
    ctx.store.messages.dismiss([stored for stored in waiting if stored.flag is Flag.BAN_ASKED])


def _delete_badged(ctx: GroupContext, messages: Found) -> None:
    badged = [it for it in messages if it.flag is Flag.SUSPECTED or (it.flag and it.announced_at)]
    staying = rights.undeletable(ctx, badged)
    going = [stored for stored in badged if stored.id not in staying]
    badges.withdraw(ctx, deleting.delete(ctx, going))


def _says_something(stored: StoredMessage) -> bool:
    """Whether it is more than small talk, a sticker or a command to a bot."""
    if stored.is_of_kind("sticker") or is_bare_command(stored.text):
        return False
    leans_to_spam = stored.badged or stored.flag is not Flag.NONE
    return bool(leans_to_spam or stored.sketch.stems or stored.media or addresses(stored.text))


def _settle(ctx: GroupContext, messages: Found) -> Found:
    """They count as spam. What was deleted unseen stays in /review, where it can be restored."""
    settled = [stored for stored in messages if stored.flag not in _DELETED_UNSEEN]
    badges.withdraw(ctx, ctx.store.messages.decide(settled, Decision.SPAM))
    return settled


def _ask(ctx: GroupContext, messages: Found) -> None:
    """A badge that still stands asks already, as does the card of what was deleted unseen."""
    unasked = [it for it in messages[:_MOST_ASKED] if it.deleted or not it.flag.accuses]
    asked = [stored for stored in unasked if stored.flag not in _DELETED_UNSEEN]
    badges.withdraw(ctx, ctx.store.messages.flag(asked, Flag.BAN_ASKED))
