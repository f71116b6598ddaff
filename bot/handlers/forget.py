"""/forget: the owner erases all that is stored about the group."""

from bot.context import GroupContext
from bot.handlers.requests import Answer, Command, Tap, require_owner
from bot.moderation import teams
from bot.transport.bot_messages import View
from bot.views import cards, texts
from bot.views.layout import A_WHILE, button, say, tell


def forget(ctx: GroupContext, command: Command) -> None:
    if not command.message.anonymous_admin:  # who may be the owner: the tap will tell
        require_owner(ctx, command.admin)
    thread_id = command.message.thread_id
    row = [
        button(ctx, texts.FORGET_YES, "forget", thread_id or 0),
        button(ctx, texts.CANCEL, "cancel"),
    ]
    tell(ctx, thread_id, View(say(ctx, texts.FORGET_ASK), [row]), A_WHILE)


def forget_button(ctx: GroupContext, tap: Tap) -> Answer:
    """Erase the group and start it afresh. It keeps a former id only if that id admits it."""
    require_owner(ctx, tap.admin)
    erased = ctx.group
    for here in teams.leave(ctx):
        cards.refresh(here, None)
    ctx.store.forget(erased.id)
    ctx.store.groups.add(
        erased.id,
        title="",
        supergroup=erased.supergroup,
        language=tap.language,
        former_id=erased.former_id if erased.former_id in ctx.settings.allowed_groups else None,
        added_at=ctx.now,
        was_admin=erased.was_admin,
    )
    tell(ctx, tap.number, say(ctx, texts.FORGOTTEN))
    return Answer()


def cancel_button(ctx: GroupContext, tap: Tap) -> Answer:
    if tap.on:
        ctx.bot_messages.remove(tap.on)
    return Answer()
