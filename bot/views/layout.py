"""A message that the bot shows: HTML, and rows of buttons."""

from collections.abc import Sequence
from dataclasses import dataclass

from telegram import InlineKeyboardButton

from bot.views.language import plain

MOST_LISTED = 90  # in a menu with a button for each, as Telegram takes 100

Button = InlineKeyboardButton
Rows = Sequence[Sequence[Button]]


@dataclass(frozen=True)
class Screen:
    text: str
    rows: Rows = ()


def button(label: str, action: str, chat_id: int, *arguments: object) -> Button:
    """A button that runs one of `bot.handlers.routes.BUTTONS` for a group."""
    data = ":".join(map(str, (action, chat_id, *arguments)))
    return Button(plain(label), callback_data=data)


def link(label: str, url: str) -> Button:
    return Button(plain(label), url=url)


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))
