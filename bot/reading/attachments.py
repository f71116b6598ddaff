"""The pictures in a message: photos, image files, stickers, and the thumbnails of videos."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.base import Json
from bot.pictures.scan import FORMATS, MAX_BYTES
from bot.reading.message import Message
from model import Content

_KINDS = ("document", "sticker", "video", "animation", "video_note")  # besides "photo"
_READABLE = {f"image/{name.lower()}" for name in FORMATS}
_ENOUGH = 1280  # pixels on a photo's longer side. A larger size shows no more of an advert


class Attachment(NamedTuple):
    unique_id: str  # as among a `Content`'s media
    kind: str  # the field of Telegram's that held it, such as "photo"
    file_id: str  # by which the bot can send it
    image_id: str  # of the file to read: itself or its thumbnail. Empty if there is none


def attachments_of(message: Message, content: Content) -> list[Attachment]:
    """Those that are part of this content, which leaves out other people's."""
    found = {it.unique_id: it for it in _search("", message.raw) if it.unique_id in content.media}
    return list(found.values())


def _search(key: str, value: Any) -> Iterator[Attachment]:
    if key == "photo" and isinstance(value, list):
        for largest in value[-1:]:
            yield Attachment(largest["file_unique_id"], key, largest["file_id"], _best_size(value))
    elif isinstance(value, list):
        for element in value:
            yield from _search(key, element)
    elif isinstance(value, dict) and key in _KINDS and "file_id" in value:
        is_visual = value.get("mime_type", "").startswith(("image/", "video/"))
        if key != "document" or is_visual:
            yield Attachment(value["file_unique_id"], key, value["file_id"], _image(key, value))
    elif isinstance(value, dict):
        # An animation is listed once more as a document, for older bots.
        skipped = "reply_to_message", "document" if "animation" in value else ""
        for field in value:
            yield from () if field in skipped else _search(field, value[field])


def _best_size(sizes: list[Json]) -> str:
    enough = (size for size in sizes if max(size["width"], size["height"]) >= _ENOUGH)
    return str(next(enough, sizes[-1])["file_id"])


def _image(kind: str, file: Json) -> str:
    is_still_sticker = kind == "sticker" and not (file.get("is_animated") or file.get("is_video"))
    is_image = is_still_sticker or (kind == "document" and file["mime_type"] in _READABLE)
    if is_image and file.get("file_size", 0) <= MAX_BYTES:
        return str(file["file_id"])
    if cover := file.get("cover"):
        return _best_size(cover)
    return str(file.get("thumbnail", {}).get("file_id", ""))
