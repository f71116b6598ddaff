"""Deleting messages from the group."""

from bot.context import GroupContext
from bot.moderation import badges, penalties, rights, talk
from bot.moderation.rights import Obstacle
from bot.store.admins import Admin
from bot.store.message import Decision, Flag, StoredMessage
from bot.store.messages import Found
from bot.transport.outbox import SENDER


def delete(ctx: GroupContext, messages: Found) -> Found:
    """The caller has checked the rights for it."""
    for stored in messages:
        whose = {SENDER: stored.sender_id}
        if stored.opens_a_topic and not stored.deleted:
            topic = {"message_thread_id": stored.thread_id}
            ctx.outbox.act(ctx.chat_id, "deleteForumTopic", **topic, **whose)
        elif not stored.deleted:
            ctx.outbox.delete(ctx.chat_id, ctx.store.messages.telegram_ids(stored), **whose)
    return ctx.store.messages.delete(messages)


def delete_for(ctx: GroupContext, admin: Admin, stored: StoredMessage) -> list[Obstacle]:
    """Delete a message for an admin. Returns what they need to hear of why it stays."""
    if stored.is_reactions:
        if obstacle := rights.why_cannot_delete(ctx, admin):
            return [obstacle]
        penalties.clear_reactions(ctx, stored.sender_id)
        return []
    if not stored.deleted and (obstacle := rights.why_cannot_delete(ctx, admin, stored)):
        return [obstacle] if rights.is_worth_saying(ctx, obstacle) else []
    delete(ctx, [stored])
    return []


def sweep(
    ctx: GroupContext, messages: Found, spam_ids: set[int], known_sender: int | None = None
) -> Found:
    """Delete those that can be, teaching nothing. Those in `spam_ids` count as spam in /report.

    Any but the `known_sender`'s may be a bystander's, and so stays in /review.
    """
    staying = rights.undeletable(ctx, messages)
    going = [stored for stored in messages if stored.id not in staying]
    talk.take_back(ctx.store, going)
    delete(ctx, going)
    ctx.store.messages.decide([stored for stored in going if stored.id in spam_ids], Decision.SPAM)
    ctx.store.messages.dismiss([stored for stored in going if stored.id not in spam_ids])
    ctx.store.messages.flag([it for it in going if it.sender_id != known_sender], Flag.SWEPT)
    badges.withdraw(ctx, going)
    return going
