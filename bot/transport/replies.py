"""Tells the Bot API's own replies from what a proxy or a broken server may send instead."""

import json
from http import HTTPStatus
from typing import Any

from telegram.error import NetworkError

_LISTS = {"getUpdates", "getChatAdministrators"}
_FIELDS: dict[str, dict[str, type]] = {
    "getMe": {"id": int, "is_bot": bool, "first_name": str, "username": str},
    "getWebhookInfo": {"url": str, "has_custom_certificate": bool, "pending_update_count": int},
    "getChat": {"id": int},
    "getChatMember": {"status": str, "user": dict},
    "getFile": {"file_id": str},
}
_SENT: dict[str, type] = {"message_id": int}
# Telegram has no cause to refuse these, and the bot cannot do without them.
_NEVER_REFUSED = {"getMe", "getUpdates", "getWebhookInfo", "deleteWebhook"}


class OddReply(NetworkError):
    """The reply says nothing about the call, which is therefore worth another try."""


def parse_json(body: str | bytes) -> Any:
    """What the body holds, or None if it is not JSON."""
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None


def check_reply(method: str, status: int, body: bytes) -> None:
    """Raise unless this is a result of the right shape, or a refusal that fits the call."""
    reply, said = parse_json(body.decode(errors="replace")), f"status {status}"
    match reply:
        case {"ok": True, "result": result} if status == HTTPStatus.OK:
            if _is_result(method, result):
                return
        case {"ok": False, "description": str(said)} if _is_refusal(method, status, reply):
            return
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.TOO_MANY_REQUESTS:
        raise NetworkError(said)
    raise OddReply(f"an odd reply: {said}")


def _is_result(method: str, result: object) -> bool:
    if method in _LISTS:
        return isinstance(result, list)
    if method.startswith(("get", "send", "edit")):
        fields = (_SENT if method.startswith("send") else _FIELDS.get(method, {})).items()
        return isinstance(result, dict) and all(type(result.get(k)) is kind for k, kind in fields)
    return result is True


def _is_refusal(method: str, status: int, reply: dict[str, Any]) -> bool:
    numbers = reply.get("parameters", {})
    if not isinstance(numbers, dict) or not all(type(n) is int for n in numbers.values()):
        return False
    if status in (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN):
        return method not in _NEVER_REFUSED
    if status == HTTPStatus.CONFLICT:
        return method == "getUpdates"
    return status == HTTPStatus.TOO_MANY_REQUESTS
