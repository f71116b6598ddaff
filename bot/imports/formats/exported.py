"""The form in which `spambadge export` writes a label, and how it is read back."""

from datetime import UTC, datetime
from typing import Any

from bot.imports.formats.rows import CHAT_IDS, FileError, Row, quoted, storable
from model import SHARED, Content, Label

_TIME = "labelled_at"


def fields_of(label: Label, *, with_chat: bool) -> dict[str, object]:
    extras = {
        "media": label.content.media,
        "signals": label.content.signals,
        "everyday": label.everyday,
        "chat_id": with_chat and label.chat_id != SHARED and label.chat_id,
    }
    return {
        "text": label.text,
        "label": "spam" if label.spam else "ham",
        _TIME: datetime.fromtimestamp(label.at, UTC).isoformat(),
        **{name: value for name, value in extras.items() if value},
    }


def is_exported(value: Any) -> bool:
    """Other programs' rows may have a `chat_id` or `media` too, with meanings of their own."""
    return isinstance(value, dict) and _TIME in value


def restore(row: Row, fields: dict[str, Any], line: int) -> Row:
    """The row with the rest of what `fields_of` gave."""
    try:
        text = storable(str(fields.get("text") or ""))  # as it was, with any outer spaces
        content = Content(text, _strings(fields, "media"), _strings(fields, "signals"))
        everyday = _flag(fields, "everyday")
        return Row(content, row.spam, _time(fields), _chat_id(fields), everyday=everyday)
    except _BadFieldError as error:
        value = quoted(fields[error.args[0]])
        raise FileError(f"line {line}: {value} is not a valid {error.args[0]}.") from error


class _BadFieldError(Exception):
    """Carries the field's name."""


def _strings(fields: dict[str, Any], name: str) -> tuple[str, ...]:
    values = fields.get(name) or []
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise _BadFieldError(name)
    return tuple(map(storable, values))


def _flag(fields: dict[str, Any], name: str) -> bool:
    if not isinstance(value := fields.get(name, False), bool):
        raise _BadFieldError(name)
    return value


def _time(fields: dict[str, Any]) -> float:
    try:
        time = datetime.fromisoformat(fields[_TIME])
        return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC).timestamp()
    except (TypeError, ValueError, OverflowError) as error:
        raise _BadFieldError(_TIME) from error


def _chat_id(fields: dict[str, Any]) -> int | None:
    chat_id = fields.get("chat_id")
    if chat_id is not None and not (isinstance(chat_id, int) and chat_id in CHAT_IDS):
        raise _BadFieldError("chat_id")
    return chat_id
