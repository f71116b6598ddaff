"""Hands each kind of update, and each job's event, to its handler."""

import logging
from collections.abc import Callable

from bot.base import Json
from bot.context import Context
from bot.handlers import bans, membership, messages, private, reactions, taps
from bot.moderation import badges
from bot.reading.member import parse_change
from bot.transport.bot_messages import BotMessage
from bot.transport.jobs import Event
from bot.views.badges import show

log = logging.getLogger(__name__)

# Where a handler goes on after a job. Stored jobs outlive a release, so these names never change.
EVENTS: dict[str, Callable[[Context, Event], None]] = {
    "first message": messages.on_first_message,
    "suspect": messages.on_suspect,
    "picture": messages.on_picture,
    "profile": messages.on_profile,
    "burst": reactions.on_burst,
    "command": messages.on_command,
    "tap": taps.on_checked_tap,
    "ban": bans.on_ban,
    "link": private.on_link,
    "bot added": membership.on_bot_added,
}


def on_update(ctx: Context, update: Json) -> None:
    if message := update.get("message") or update.get("edited_message"):
        edited = "message" not in update
        if message["chat"]["type"] in ("group", "supergroup"):
            messages.on_message(ctx, message, edited=edited)
        elif message["chat"]["type"] == "private" and not edited:
            private.on_private_message(ctx, message)
    elif query := update.get("callback_query"):
        taps.on_tap(ctx, query)
    elif change := update.get("my_chat_member"):
        membership.on_my_member(ctx, parse_change(change))
    elif change := update.get("chat_member"):
        membership.on_member(ctx, parse_change(change))
    elif reaction := update.get("message_reaction"):
        reactions.on_reaction(ctx, reaction)
    else:
        log.info("Ignored update %d, of an unknown kind", update["update_id"])


def on_event(ctx: Context, event: Event) -> None:
    EVENTS[event.job.event](ctx, event)


def on_unreachable(ctx: Context, card: BotMessage) -> None:
    """Telegram refused a card: the admin has blocked the bot, or it cannot write to the team."""
    ctx.store.subscribers.remove_everywhere(card.chat_id)
    if here := ctx.within_known(card.group_id):
        show(here, badges.instead_of_card(here, card.subject_id))
