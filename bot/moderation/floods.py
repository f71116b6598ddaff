"""Newcomers who all post the same thing. The filter may see no harm in it, so an admin looks."""

from bot.base.clock import DAY
from bot.context import GroupContext
from bot.reading.message import is_bare_command
from bot.store.message import Flag, StoredMessage
from bot.store.messages import Found
from model import is_bare_greeting

FLOOD = 12  # identical posts in a day, which is more than members vote "+1" to a question


def earlier_posts(ctx: GroupContext, stored: StoredMessage) -> Found:
    """The latest identical posts by newcomers, if with this one they make a flood."""
    if stored.regular:
        return []
    posts = ctx.store.messages.repeats_by_newcomers(stored, ctx.now - DAY, FLOOD - 1)
    if len(posts) < FLOOD - 1 or is_bare_greeting(stored.content) or is_bare_command(stored.text):
        return []
    return [] if ctx.store.filter.label_on(ctx.chat_id, stored.content) else posts


def flag_once(ctx: GroupContext, stored: StoredMessage, earlier: Found) -> StoredMessage:
    """Have one message a day wait for an admin in place of the whole flood."""
    if not ctx.allow(f"flood:{stored.fingerprint}", per=DAY):
        return stored
    ctx.store.messages.dismiss([post for post in earlier if post.flag is Flag.DOUBTFUL])
    return ctx.store.messages.flag([stored], Flag.FLOOD)[0]
