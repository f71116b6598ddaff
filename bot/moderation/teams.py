"""Linking groups, and taking back all that their labels did in each other when they part."""

from bot.context import GroupContext
from bot.moderation import effects
from bot.store.message import KEEP_TEXT


def link(chat: GroupContext, group: GroupContext) -> None:
    if group.group.team_id != chat.chat_id:
        leave(group)
        chat.store.teams.link(group.chat_id, chat.chat_id)


def leave(ctx: GroupContext) -> list[GroupContext]:
    """Unlink a group or, if it is the team's chat, them all. Returns the groups that it touched."""
    others = ctx.teammates
    if ctx.group.is_team_chat:
        pairs = [(one, other) for one in others for other in others if one is not other]
    else:
        pairs = [pair for other in others for pair in ((ctx, other), (other, ctx))]
    for labelled_in, there in pairs:
        # An older label's copies have been erased since.
        for record in ctx.store.label_records.since(labelled_in.chat_id, ctx.now - KEEP_TEXT):
            if {there.chat_id, there.group.former_id} & {*record.effects.groups}:
                effects.withdraw_from(there, record)
    ctx.store.teams.leave(ctx.chat_id)
    return others


def on_member_gone(chat: GroupContext, user_id: int) -> None:
    """Whoever leaves the team's chat, or is put out of it, takes their groups along."""
    for group in chat.teammates if chat.group.is_team_chat else ():
        if chat.store.admins.owner(group.chat_id) == user_id:
            leave(group)
