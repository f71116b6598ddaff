"""Finds each button's handler by its name: the action "spam" runs a function `spam_button`.

Every button is for admins, and works only on a message that the bot put it on. Buttons outlive a
release, so renaming a handler makes those that are already in chats expire.
"""

from collections.abc import Callable

from bot.context import GroupContext
from bot.handlers import forget, label, remove, report, review, settings, trust, undo, why
from bot.handlers.requests import Answer, Tap

BUTTONS: dict[str, Callable[[GroupContext, Tap], Answer]] = {
    name.removesuffix("_button"): handler
    for module in (forget, label, remove, report, review, settings, trust, undo, why)
    for name, handler in vars(module).items()
    if name.endswith("_button")
}

# The buttons that a link or a private command may open. Anyone can type one, so they only show.
LINKS = ("review", "settings", "report", "why")
