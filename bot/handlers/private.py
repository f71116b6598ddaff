"""A message in the private chat: /start, /help, and the ways in to a group's tools."""

import re

from bot.base.clock import MINUTE
from bot.context import Turn
from bot.handlers import help
from bot.handlers.routes import LINKS
from bot.handlers.taps import press
from bot.moderation.cards import PRIVATE_LIFETIME, private_key
from bot.reading.message import Post
from bot.store.groups import Group
from bot.transport.api import Json, invite_link
from bot.views import texts
from bot.views.language import Language, language, supported
from bot.views.layout import MOST_LISTED, Screen, button, link

_LINK = re.compile(rf"({'|'.join(LINKS)})_(-\d{{1,16}})(?:_(\d{{1,16}}))?", re.ASCII)
_EACH_A_MINUTE = 20
_STRANGERS_A_MINUTE = 120  # between them: two of the 30 messages that the bot has a second


def on_private_message(turn: Turn, message: Json) -> None:
    post = Post.parse(message)
    user_id, groups = post.chat_id, turn.store.groups.administered_by(post.chat_id)
    if not _may_answer(turn, user_id, stranger=not groups):
        return
    user = message["from"]
    speaker = language(supported(user.get("language_code")))
    name, argument = post.command(turn.me.username or "") or ("start", "")
    if name == "start" and (match := _LINK.fullmatch(argument)):
        action, chat_id, number = match.groups()
        if group := turn.store.groups.get(int(chat_id)):
            _open(turn, user, group, action, [number] if number else [])
        else:
            turn.outbox.send(user_id, Screen(speaker.say(texts.EXPIRED)), {})
    elif name in help.PRIVATE_MENU and name in LINKS:
        _choose_group(turn, user, groups, name, speaker)
    elif name == "start":
        turn.outbox.send(user_id, _with_invitation(turn, speaker, texts.START), {})
    else:
        turn.outbox.send(user_id, help.describe(speaker, texts.HELP_PRIVATE, help.ADMIN_MENU), {})


def _may_answer(turn: Turn, user_id: int, *, stranger: bool) -> bool:
    allow = turn.store.throttles.allow
    if not allow(user_id, "answers", turn.now, per=MINUTE, times=_EACH_A_MINUTE):
        return False
    return not stranger or allow(0, "strangers", turn.now, per=MINUTE, times=_STRANGERS_A_MINUTE)


def _with_invitation(turn: Turn, speaker: Language, text: str) -> Screen:
    invitation = link(speaker.say(texts.ADD_TO_GROUP), invite_link(turn.me.username or ""))
    return Screen(speaker.say(text), [[invitation]])


def _choose_group(
    turn: Turn, user: Json, groups: list[Group], action: str, speaker: Language
) -> None:
    user_id = user["id"]
    if not groups:
        turn.outbox.send(user_id, _with_invitation(turn, speaker, texts.NO_GROUPS), {})
    elif len(groups) == 1:
        _open(turn, user, groups[0], action, [])
    else:
        rows = [
            [button(speaker.say(texts.AS_IS, text=group.title), action, group.id)]
            for group in groups[:MOST_LISTED]
        ]
        _show(turn, user_id, Screen(speaker.say(texts.WHICH_GROUP), rows), private_key(0))


def _open(turn: Turn, user: Json, group: Group, action: str, arguments: list[str]) -> None:
    answer = press(turn.within(group), action, arguments, user)
    if answer.screen or answer.text:
        _show(turn, user["id"], answer.screen or Screen(answer.text), private_key(group.id))


def _show(turn: Turn, user_id: int, screen: Screen, key: str) -> None:
    turn.outbox.post(user_id, screen, {}, key=key, lifetime=PRIVATE_LIFETIME)
