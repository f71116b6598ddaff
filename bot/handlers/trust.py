"""/trust, and the list of trusted members in /settings."""

from dataclasses import replace

from bot.context import GroupTurn
from bot.handlers.requests import Answer, Command, Refusal, Tap, target, tell
from bot.handlers.settings import back
from bot.moderation import cards
from bot.store.admins import Admin
from bot.views import texts
from bot.views.language import clip
from bot.views.layout import MOST_LISTED, Screen, button, lines


def trust(turn: GroupTurn, command: Command, admin: Admin) -> None:
    if admin.id < 0 and not command.post.anonymous_admin:
        raise Refusal(turn.say(texts.NOT_AS_CHANNEL))
    item = target(turn, command)
    _set_trust(turn, item.sender_id, item.sender_name)
    tell(turn, command.post.thread_id, Screen(turn.say(texts.TRUSTED)))


def trusted_button(turn: GroupTurn, tap: Tap) -> Answer:
    trusted = list(turn.store.members.trusted(turn.chat_id).items())[:MOST_LISTED]
    rows = [
        [button(turn.say(texts.DISTRUST, name=clip(name, 40)), "distrust", turn.chat_id, sender_id)]
        for sender_id, name in trusted
    ]
    text = lines(cards.heading(turn), turn.say(texts.TRUSTED_HELP))
    return Answer(screen=Screen(text, [*rows, [back(turn)]]))


def distrust_button(turn: GroupTurn, tap: Tap) -> Answer:
    _set_trust(turn, tap.number, None)
    return trusted_button(turn, tap)


def _set_trust(turn: GroupTurn, sender_id: int, name: str | None) -> None:
    members = turn.store.members
    member = members.get(turn.chat_id, sender_id)
    members.put(turn.chat_id, sender_id, replace(member, trusted_as=name))
