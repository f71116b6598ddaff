"""Puts the text of a message that the bot removed by mistake back in the group."""

from bot.context import GroupTurn
from bot.store.message import Item
from bot.transport.outbox import DELETE_WINDOW, placement
from bot.views import texts
from bot.views.layout import Screen, lines

_PIECE = 1900  # characters, of up to two UTF-16 units each, in a message of 4,096
_MOST_PIECES = 3


def post(turn: GroupTurn, item: Item) -> None:
    where, key = placement(thread_id=item.lasting_topic), _key(item)
    for start in range(0, len(item.text), _PIECE)[:_MOST_PIECES]:
        intro = None if start else turn.say(texts.RESTORED, name=item.sender_name)
        piece = turn.say(texts.QUOTE, text=item.text[start : start + _PIECE])
        screen = Screen(lines(intro, piece))
        turn.outbox.post(turn.chat_id, screen, where, key=key, lifetime=DELETE_WINDOW, stays=True)


def retract(turn: GroupTurn, item: Item) -> None:
    turn.outbox.retract(turn.chat_id, _key(item))


def _key(item: Item) -> str:
    return f"repost:{item.id}"
