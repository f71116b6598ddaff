"""Hands each kind of update to its handler."""

from bot.context import Turn
from bot.handlers import membership, messages, private, taps
from bot.moderation import badges, cards
from bot.transport.api import Json
from bot.transport.outbox import Notice


def on_update(turn: Turn, update: Json) -> bool:
    """Serve an update. False if it is of a kind that the bot does not know."""
    if message := update.get("message") or update.get("edited_message"):
        edited = "message" not in update
        if message["chat"]["type"] in ("group", "supergroup"):
            messages.on_message(turn, message, edited=edited)
        elif message["chat"]["type"] == "private" and not edited:
            private.on_private_message(turn, message)
    elif query := update.get("callback_query"):
        taps.on_tap(turn, query)
    elif change := update.get("my_chat_member"):
        membership.on_my_member(turn, change)
    elif change := update.get("chat_member"):
        membership.on_member(turn, change)
    else:
        return False
    return True


def on_unreachable(turn: Turn, notice: Notice) -> None:
    """Telegram refused a private message: the admin has blocked the bot."""
    turn.store.subscribers.unreachable(notice.chat_id)
    chat_id, item_id = cards.subject(notice)
    if group := turn.store.groups.get(chat_id):
        badges.give_instead_of_card(turn.within(group), item_id)
