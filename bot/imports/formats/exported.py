"""The form in which `spambadge export` writes a label, and how it is read back."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime
from itertools import starmap
from typing import Any

from bot.imports.formats.rows import CHAT_IDS, FileError, Row, quoted, storable
from model import SHARED, Content, Label, Picture

_TIME = "labelled_at"


def fields_of(label: Label, *, with_chat: bool) -> dict[str, object]:
    extras = {
        "media": label.content.media,
        "signals": label.content.signals,
        "pictures": [asdict(picture) for picture in label.content.pictures],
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
    """Whether `export` wrote a row. In other programs' rows, `chat_id` may mean something else."""
    return isinstance(value, dict) and _TIME in value


def restore(row: Row, fields: dict[str, Any], line: int) -> Row:
    """The row, with the other fields that `fields_of` wrote beside its text and its label."""
    for name, is_valid in _CHECKS.items():
        if name in fields and not is_valid(fields[name]):
            raise FileError(f"line {line}: {quoted(fields[name])} is not a valid {name}.")
    text = storable(str(fields.get("text") or ""))  # unlike the row's, it keeps its outer spaces
    media, signals = (tuple(map(storable, fields.get(name) or [])) for name in ("media", "signals"))
    at, harmless = _time(fields[_TIME]), fields.get("everyday", False)
    read = (map(storable, (it["id"], it["text"])) for it in fields.get("pictures") or [])
    content = Content(text, media, signals, tuple(starmap(Picture, read)))
    return Row(content, row.spam, at, fields.get("chat_id"), None, harmless)


def _are_strings(values: Any) -> bool:
    return not values or (isinstance(values, list) and all(isinstance(v, str) for v in values))


def _are_pictures(values: Any) -> bool:
    return isinstance(values, list) and all(
        isinstance(it, dict) and _are_strings([it.get("id"), it.get("text")]) for it in values
    )


def _time(value: Any) -> float | None:
    with suppress(TypeError, ValueError, OverflowError):
        time = datetime.fromisoformat(value)
        return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC).timestamp()
    return None


_CHECKS: dict[str, Callable[[Any], bool]] = {
    "media": _are_strings,
    "signals": _are_strings,
    "pictures": _are_pictures,
    "everyday": lambda value: isinstance(value, bool),
    _TIME: lambda value: _time(value) is not None,
    "chat_id": lambda value: value is None or (isinstance(value, int) and value in CHAT_IDS),
}
