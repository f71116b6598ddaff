"""/team: owners link their groups to the admins' chat in which it is sent."""

from bot.base import Json
from bot.base.clock import DAY, HOUR
from bot.context import GroupContext
from bot.handlers.requests import Answer, Command, Refusal, Tap, require_owner
from bot.transport.bot_messages import Purpose, View
from bot.views import team as views
from bot.views import texts
from bot.views.layout import say, tell


def team(ctx: GroupContext, command: Command) -> None:
    """The chat's owner starts a team. After that, any member can offer a group of their own."""
    if command.admin.id < 0:
        raise Refusal(say(ctx, texts.TEAM_NEEDS_ACCOUNT))
    if not (command.admin.owner or ctx.group.is_team_chat):
        raise Refusal(say(ctx, texts.TEAM_NEEDS_OWNER))
    if is_public(command.message.raw["chat"]):
        raise Refusal(say(ctx, texts.TEAM_NOT_PUBLIC))
    _require_unused(ctx)
    if not (listed := views.groups_to_link(ctx, command.admin.id)).rows:
        raise Refusal(say(ctx, texts.TEAM_NO_GROUPS))
    tell(ctx, command.message.thread_id, listed, HOUR)


def link_button(ctx: GroupContext, tap: Tap) -> Answer:
    require_owner(ctx, tap.admin)
    chat = _tapped_chat(ctx, tap)
    _require_unused(chat)
    if ctx.store.admins.owner(chat.chat_id) != tap.admin.id:
        ctx.bot_messages.retract(chat.chat_id, Purpose.LINK_REQUEST, ctx.chat_id)
        request = views.request(chat, ctx.group, tap.admin)
        tell(chat, None, request, DAY, purpose=Purpose.LINK_REQUEST, subject_id=ctx.chat_id)
        return Answer(say(ctx, texts.TEAM_ASKED), alert=True)
    _link(chat, ctx)
    return Answer(say(ctx, texts.TEAM_LINKED, title=ctx.group.title), view=_list(ctx, tap))


def unlink_button(ctx: GroupContext, tap: Tap) -> Answer:
    require_owner(ctx, tap.admin)
    if ctx.group.team_id == _tapped_chat(ctx, tap).chat_id:
        ctx.store.teams.leave(ctx.chat_id)
    return Answer(say(ctx, texts.TEAM_UNLINKED, title=ctx.group.title), view=_list(ctx, tap))


def approve_button(ctx: GroupContext, tap: Tap) -> Answer:
    """Its group is the team's chat. Whoever asked must still own the group that they offered."""
    require_owner(ctx, tap.admin)
    _require_unused(ctx)
    group_id, asker_id = map(int, tap.arguments)
    offered = ctx.within_known(group_id)
    if not offered or offered.group.left_at or ctx.store.admins.owner(group_id) != asker_id:
        raise Refusal(say(ctx, texts.EXPIRED))
    _link(ctx, offered)
    return Answer(view=views.linked(ctx, offered.group))


def decline_button(ctx: GroupContext, tap: Tap) -> Answer:
    require_owner(ctx, tap.admin)
    ctx.bot_messages.retract(ctx.chat_id, Purpose.LINK_REQUEST, tap.number)
    return Answer()


def is_public(chat: Json) -> bool:
    return bool(chat.get("username"))


def dissolve_if_public(ctx: GroupContext, chat: Json) -> None:
    """Anyone could read a public chat's cards."""
    if ctx.group.is_team_chat and is_public(chat):
        ctx.store.teams.leave(ctx.chat_id)
        tell(ctx, None, say(ctx, texts.TEAM_WENT_PUBLIC), DAY)


def _require_unused(chat: GroupContext) -> None:
    """A group that is being protected must not lose that by becoming a team's chat."""
    labels = chat.store.filter.tally(chat.chat_id)
    if not chat.group.is_team_chat and (labels.spam or labels.ham or chat.group.team_id):
        raise Refusal(say(chat, texts.TEAM_NOT_HERE))


def _link(chat: GroupContext, linked: GroupContext) -> None:
    if linked.group.is_team_chat:
        raise Refusal(say(chat, texts.EXPIRED))
    if linked.group.team_id != chat.chat_id:
        chat.store.teams.link(linked.chat_id, chat.chat_id)
    chat.bot_messages.retract(chat.chat_id, Purpose.RIGHTS)  # it needs none in a team's chat


def _tapped_chat(ctx: GroupContext, tap: Tap) -> GroupContext:
    if tap.on and (chat := ctx.within_known(tap.on.chat_id)):
        return chat
    raise Refusal(say(ctx, texts.EXPIRED))


def _list(ctx: GroupContext, tap: Tap) -> View:
    return views.groups_to_link(_tapped_chat(ctx, tap), tap.admin.id)
