"""A message in the private chat: /start, /help, and the ways in to a group's tools."""

import re

from telegram import User

from bot.base import Json
from bot.base.clock import MINUTE
from bot.context import Context
from bot.handlers.buttons import BUTTONS
from bot.handlers.commands import ADMIN_MENU, PRIVATE_MENU
from bot.handlers.forward import on_forward
from bot.handlers.taps import check_rights, press
from bot.reading.message import Message
from bot.store.groups import Group
from bot.transport.api import invite_link
from bot.transport.bot_messages import View
from bot.transport.jobs import Event
from bot.views import texts
from bot.views.language import language, supported
from bot.views.layout import MOST_LISTED, button, help_text, link, tell_admin

_TOOLS = PRIVATE_MENU.keys() & BUTTONS.keys()
# Anyone can type a link, so the buttons that one may open must only show, and change nothing.
_LINK = re.compile(rf"({'|'.join(_TOOLS)}|why|setup)_(-\d{{1,16}})(?:_(\d{{1,16}}))?", re.ASCII)
_EACH_A_MINUTE = 20
_STRANGERS_A_MINUTE = 120  # between them: two of the 30 messages that the bot has a second


def on_private_message(ctx: Context, raw: Json) -> None:
    message, user = Message.parse(raw), User.de_json(raw["from"])
    groups = ctx.store.groups.administered_by(user.id)
    if not _may_answer(ctx, user.id, stranger=not groups):
        return
    code = supported(user.language_code)
    translate, send = language(code).say, ctx.bot_messages.send
    name, argument = message.command(ctx.me.username or "") or ("start", "")
    if groups and "forward_origin" in raw:
        on_forward(ctx, raw, groups, code)
    elif name == "start" and (match := _LINK.fullmatch(argument)):
        action, chat_id, number = match.groups()
        if group := ctx.store.groups.get(int(chat_id)):
            _open(ctx, user, group, action, [number] if number else [])
        else:
            send(user.id, View(translate(texts.EXPIRED)), {})
    elif (name in _TOOLS and len(groups) == 1) or (name == "review" and groups):
        waiting = (group for group in groups if ctx.store.messages.flagged(group.id, 1))
        _open(ctx, user, next(waiting, groups[0]), name, [])
    elif name in _TOOLS and groups:
        listed = map(ctx.within, groups[:MOST_LISTED])
        rows = [[button(here, texts.AS_IS, name, text=here.group.title)] for here in listed]
        tell_admin(ctx, user.id, View(translate(texts.WHICH_GROUP), rows), group_id=0)
    elif name in _TOOLS or name == "start":
        invitation = link(translate(texts.ADD_TO_GROUP), invite_link(ctx.me.username or ""))
        text = translate(texts.NO_GROUPS if name in _TOOLS else texts.START)
        send(user.id, View(text, [[invitation]]), {})
    else:
        send(user.id, View(help_text(code, texts.HELP_PRIVATE, ADMIN_MENU)), {})


def on_link(ctx: Context, event: Event) -> None:
    data = event.job.data
    answer = press(ctx, event, User.de_json(data["user"]), data["action"], data["arguments"])
    if answer and answer.text and not answer.view:
        tell_admin(ctx, event.job.chat_id, View(answer.text), group_id=0)


def _open(ctx: Context, user: User, group: Group, action: str, arguments: list[str]) -> None:
    data = {"user": user.to_dict(), "action": action, "arguments": arguments}
    check_rights(ctx.within(group), user, user.id, "link", data)


def _may_answer(ctx: Context, user_id: int, *, stranger: bool) -> bool:
    allow = ctx.store.throttles.allow
    if not allow(user_id, "answers", ctx.now, per=MINUTE, times=_EACH_A_MINUTE):
        return False
    return not stranger or allow(0, "strangers", ctx.now, per=MINUTE, times=_STRANGERS_A_MINUTE)
