"""A forwarded message, as its group saw it when it was first posted."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.reading.attachments import attachments_of
from bot.reading.content import contents_of
from bot.reading.message import Message, display_name
from model import Content


class Forward(NamedTuple):
    """Its fields are plain, so that it can be kept as JSON."""

    text: str
    media: list[str]
    signals: list[str]
    sender_id: int  # 0 if Telegram does not say who posted it
    sender_name: str
    sent_at: int
    attachments: Sequence[Sequence[str]] = ()

    @property
    def content(self) -> Content:
        return Content(self.text, tuple(self.media), tuple(self.signals))

    def is_from(self, sender_id: int, name: str) -> bool:
        return sender_id == self.sender_id if self.sender_id else name == self.sender_name


def read_forward(message: Message) -> Forward | None:
    """Nothing of whoever forwarded it is in the result. None if it has no content."""
    raw, origin = dict(message.raw), message.raw["forward_origin"]
    sender = origin.get("sender_user") or origin.get("sender_chat") or {}
    name = display_name(sender or origin.get("chat", {})) or origin.get("sender_user_name", "")
    if origin["type"] != "channel":  # a channel's post was a forward in the group as well
        del raw["forward_origin"]
    if not (contents := contents_of(message._replace(raw=raw, sender_name=name))):
        return None
    content = contents[0]
    about = sender.get("id", 0), name, origin["date"], attachments_of(message, content)
    return Forward(content.text, list(content.media), list(content.signals), *about)
