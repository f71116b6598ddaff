"""One line in the log for each deletion, mute and ban that Telegram has carried out."""

import json
import logging

from bot.base import Json, metrics
from bot.transport.outbox import SENDER, Call

log = logging.getLogger(__name__)

_ACTIONS = {
    "banChatMember": "ban",
    "banChatSenderChat": "ban",
    "unbanChatMember": "unban",
    "unbanChatSenderChat": "unban",
}
_DONE = {"ban": "Banned", "unban": "Unbanned", "mute": "Muted", "unmute": "Unmuted"}


def record(call: Call) -> None:
    """The bot's own messages, and the commands that it clears away, are left out."""
    params = json.loads(call.params)
    if SENDER in params:
        what = "message" if "message_id" in params else "topic"
        number = params.get("message_id") or params["message_thread_id"]
        log.info("Deleted %s %d from %d in chat %d", what, number, params[SENDER], call.chat_id)
        metrics.ACTIONS.labels("delete").inc()
    elif action := _ACTIONS.get(call.method) or _restriction(params):
        who = params.get("sender_chat_id") or params["user_id"]
        log.info("%s %d in chat %d", _DONE[action], who, call.chat_id)
        metrics.ACTIONS.labels(action).inc()


def _restriction(params: Json) -> str | None:
    if "permissions" not in params:
        return None
    return "unmute" if params["permissions"].get("can_send_messages") else "mute"
