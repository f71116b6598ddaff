"""What the team's chat shows besides cards: the groups to link, requests, and changed settings."""

from bot.base import Json
from bot.context import GroupContext
from bot.store.admins import Admin
from bot.store.groups import Group
from bot.transport.bot_messages import Purpose, View, placement
from bot.views import settings, texts
from bot.views.language import clip
from bot.views.layout import MOST_LISTED, PRIVATE_LIFETIME, button, headed, say, who

_TITLE = 40  # characters on a button


def groups_to_link(chat: GroupContext, owner_id: int) -> View:
    """A button for each group that they own."""
    rows = []
    for group in chat.store.groups.administered_by(owner_id):
        if group.id != chat.chat_id and chat.store.admins.owner(group.id) == owner_id:
            linked = group.team_id == chat.chat_id
            text, action = (texts.UNLINK, "unlink") if linked else (texts.LINK, "link")
            here = chat.within(group).speaking(chat.language)
            rows.append([button(here, text, action, title=clip(group.title, _TITLE))])
    return View(say(chat, texts.TEAM), rows[:MOST_LISTED])


def request(chat: GroupContext, group: Group, asker: Admin) -> View:
    text = say(chat, texts.TEAM_REQUEST, who=who(chat, asker), title=group.title)
    approve = button(chat, texts.APPROVE, "approve", group.id, asker.id)
    return View(text, [[approve, button(chat, texts.DECLINE, "decline", group.id)]])


def linked(chat: GroupContext, group: Group) -> View:
    return View(say(chat, texts.TEAM_LINKED, title=group.title))


def tell_of_change(ctx: GroupContext, admin: Admin, name: str) -> None:
    if chat := ctx.team_chat:
        ctx = ctx.speaking(chat.language)
        text = say(ctx, texts.CHANGED_BY, who=who(ctx, admin))
        view = View(headed(ctx, text, settings.current(ctx, name)))
        about: Json = {"purpose": Purpose.CARD, "group_id": ctx.chat_id}
        ctx.bot_messages.post(chat.id, view, placement(), lifetime=PRIVATE_LIFETIME, **about)
