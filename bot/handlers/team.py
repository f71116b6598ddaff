"""/team: owners link their groups to the admins' chat in which it is sent."""

from bot.base import Json
from bot.base.clock import DAY, HOUR
from bot.context import GroupContext
from bot.handlers.requests import Answer, Command, Refusal, Tap, require_owner
from bot.moderation import teams
from bot.reading.message import is_public
from bot.transport.bot_messages import Purpose, View
from bot.views import cards, settings, texts
from bot.views import team as views
from bot.views.layout import say, tell


def team(ctx: GroupContext, command: Command) -> None:
    """The chat's owner starts a team. After that, any member can offer a group of their own."""
    if command.admin.id < 0:
        raise Refusal(say(ctx, texts.TEAM_NEEDS_ACCOUNT))
    if not (command.admin.owner or ctx.group.is_team_chat):
        raise Refusal(say(ctx, texts.TEAM_NEEDS_OWNER))
    _require_fit(ctx, is_public(command.message.raw["chat"]))
    if not (listed := views.groups_to_link(ctx, command.admin.id)).rows:
        raise Refusal(say(ctx, texts.TEAM_NO_GROUPS))
    tell(ctx, command.message.thread_id, listed, HOUR)


def link_button(ctx: GroupContext, tap: Tap) -> Answer:
    require_owner(ctx, tap.admin)
    chat = _tapped_chat(ctx, tap)
    _require_fit(chat, tap.public)
    if ctx.group.team_id != chat.chat_id and ctx.store.admins.owner(chat.chat_id) != tap.admin.id:
        ctx.bot_messages.retract(chat.chat_id, Purpose.LINK_REQUEST, ctx.chat_id)
        request = views.request(chat, ctx.group, tap.admin)
        about: Json = {"purpose": Purpose.LINK_REQUEST, "subject_id": ctx.chat_id}
        ctx.bot_messages.post(chat.chat_id, request, {}, lifetime=DAY, **about)
        return Answer(say(ctx, texts.TEAM_ASKED), alert=True)
    if not chat.group.is_team_chat:  # nothing else would ever set the language of a team's chat
        ctx.store.groups.update(chat.chat_id, language=tap.language)
    _link(chat, ctx)
    return Answer(say(ctx, texts.TEAM_LINKED, title=ctx.group.title), view=_list(ctx, tap))


def unlink_button(ctx: GroupContext, tap: Tap) -> Answer:
    """It is in /settings too, as a group's owner may not be in the team's chat."""
    require_owner(ctx, tap.admin)
    if tap.private or ctx.group.team_id == tap.chat_id:
        for here in teams.leave(ctx):
            cards.refresh(here, None)
    unlinked = ctx.within(ctx.group._replace(team_id=None)).speaking(ctx.language)
    view = settings.menu(unlinked, tap.admin) if tap.private else _list(ctx, tap)
    return Answer(say(ctx, texts.TEAM_UNLINKED, title=ctx.group.title), view=view)


def approve_button(ctx: GroupContext, tap: Tap) -> Answer:
    """Its group is the team's chat. Whoever asked must still own the group that they offered."""
    require_owner(ctx, tap.admin)
    _require_fit(ctx, tap.public)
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


def dissolve_if_public(ctx: GroupContext, chat: Json) -> None:
    """Anyone could read a public chat's cards."""
    if ctx.group.is_team_chat and is_public(chat):
        teams.leave(ctx)
        tell(ctx, None, say(ctx, texts.TEAM_WENT_PUBLIC), DAY)


def _require_fit(chat: GroupContext, public: bool) -> None:
    """A team's chat must be private, and not a group that would lose its protection."""
    if public:
        raise Refusal(say(chat, texts.TEAM_NOT_PUBLIC))
    labels = chat.store.filter.tally(chat.chat_id)
    if not chat.group.is_team_chat and (labels.spam or labels.ham or chat.group.team_id):
        raise Refusal(say(chat, texts.TEAM_NOT_HERE))


def _link(chat: GroupContext, linked: GroupContext) -> None:
    if linked.group.is_team_chat:
        raise Refusal(say(chat, texts.EXPIRED))
    teams.link(chat, linked)
    chat.bot_messages.retract(chat.chat_id, Purpose.RIGHTS)  # it needs none in a team's chat


def _tapped_chat(ctx: GroupContext, tap: Tap) -> GroupContext:
    if tap.on and (chat := ctx.within_known(tap.on.chat_id)):
        return chat
    raise Refusal(say(ctx, texts.EXPIRED))


def _list(ctx: GroupContext, tap: Tap) -> View:
    return views.groups_to_link(_tapped_chat(ctx, tap), tap.admin.id)
