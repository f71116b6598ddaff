"""Finds each button's handler: the action "spam" runs `spam_button`, beside a command's handler.

Every button is for admins, and works only on a message that the bot put it on. Buttons outlive a
release, so renaming a handler makes those that are already in chats expire.
"""

from collections.abc import Callable

from bot.context import GroupContext
from bot.handlers.commands import COMMANDS
from bot.handlers.forward import on_forward
from bot.handlers.requests import Answer, Tap
from bot.handlers.setup import setup_button

# A function from each file that has buttons: a command's handler, or another way in.
_ENTRIES = [*(command.for_admins for command in COMMANDS.values()), on_forward, setup_button]

BUTTONS: dict[str, Callable[[GroupContext, Tap], Answer]] = {
    name.removesuffix("_button"): handler
    for entry in _ENTRIES
    for name, handler in entry.__globals__.items()
    if name.endswith("_button")
}
